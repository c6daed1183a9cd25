/*
 * The page as it was: its DOM at a failure, and under --trace on before and after each command.
 * They wait in the result's `album` until the test ends, when all its secrets are known.
 */
#pragma once

#include "run/execution.h"

/* Around a command of a step, and at its moment. They do nothing unless it is traced. */
void snapshot_take_before(struct execution *x);
void snapshot_take_moment(struct execution *x, const struct element *element);
void snapshot_take_after(struct execution *x);
void snapshot_take_failure(struct execution *x);
/* Writes them as one page, and names it in the result's `snapshots`. */
void snapshots_finish(struct execution *x);
