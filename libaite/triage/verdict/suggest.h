/* The suggested verdict: rules over a result's evidence, with no model. */
#pragma once

#include "core/base/base.h"

/*
 * Gives a failed result its `changes` and `suggestion`, and a flaky one its `suggestion`. `green`
 * may be NULL. `is_locked` says that the test has passed somewhere, though its evidence is not
 * here.
 */
void suggest_verdict(cJSON *result, const cJSON *green, bool is_locked);
