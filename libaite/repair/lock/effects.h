/* What an action causes, as a lock remembers it and as a gate compares it. */
#pragma once

#include "core/base/base.h"

/* A URL's path, with * for each segment that is an id or holds one of the run's `values`. */
char *effect_path(const cJSON *values, const char *url);
/*
 * An observed effect without what varies: {kind, method?, url?, via?, fields?}, and for a write
 * `ok`, or `failed` with the status in words, or neither while it has no answer. NULL for what is
 * no effect.
 */
cJSON *effect_normalise(const cJSON *values, const cJSON *observed);
/* Whether both are the same act, however it was answered. A * matches any one segment. */
bool effect_same(const cJSON *a, const cJSON *b);
/* The first of the list that is the same act, or NULL. */
const cJSON *effects_find(const cJSON *effects, const cJSON *wanted);
/* The form that is stored: sorted, each act once. */
cJSON *effects_for_lock(const cJSON *seen);
/* "POST /orders, navigation to /thanks", or "nothing". */
char *effects_phrase(const cJSON *effects);
