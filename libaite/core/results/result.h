/* Reading `result` records. */
#pragma once

#include "core/stream/status.h"

enum outcome {
	OUTCOME_FAILED, /* and `error`, and any status that is not known to be good */
	OUTCOME_FLAKY,
	OUTCOME_REPAIRED,
	OUTCOME_SKIPPED,
	OUTCOME_PASSED,
	OUTCOME_COUNT,
};

enum outcome result_outcome(const cJSON *result);
const char *outcome_word(enum outcome outcome);
bool result_is_green(const cJSON *result);

/* The failure; for a flaky test, that of its last failed attempt. May be NULL. */
const cJSON *result_failure(const cJSON *result);
/* Counts from 1. NULL when there is no such step. */
const cJSON *result_step(const cJSON *result, int number);
/* The test's `id` as a file name: what is not safe in one is replaced by a hash. */
char *result_key(const cJSON *result);

/* "wanted X, found Y", else the failure's message. Not yet safe for any output. */
char *failure_sentence(const cJSON *failure);
/* What the failure's message says beyond its `expected` and `found`, or NULL. */
const char *failure_remark(const cJSON *failure);
/* The outlined screenshot, else the plain one, else NULL. */
const char *failure_picture(const cJSON *failure);
/* "a.aite:9": where the failing command is written. */
char *failure_place(const cJSON *result, const cJSON *failure);
