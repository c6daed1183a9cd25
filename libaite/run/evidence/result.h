/* The `result` record of one execution. */
#pragma once

#include "run/execution.h"

/* With every step and command marked skipped, until it runs. */
cJSON *result_begin(const struct stage *stage, const cJSON *test);
/* Adds the status, the evidence and each action's effects; then masks and shortens every text. */
void result_finish(struct execution *x);

cJSON *result_skipped(const struct stage *stage, const cJSON *test, const char *why);
/* For a test that could not be run at all. */
cJSON *result_unrun(const struct stage *stage, const cJSON *test, const struct error *err);
/* Hides further secrets in a part of a result, and leaves aite's own words. */
void result_mask(const struct mask *mask, cJSON *part);
