/*
 * `needs session NAME isolated:true`. The session is opened once in a run, for a copy of its
 * cookies, passkeys and storage, which each such test then pours into a clean visitor.
 */
#pragma once

#include "run/execution.h"

/* Before the test has any visitor. NULL after fail(); the copy stays the stage's. */
const cJSON *isolated_copy(struct execution *x);
/* Into the current visitor. */
int isolated_pour(struct execution *x, const cJSON *copy);
