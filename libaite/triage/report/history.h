/* How each test's last runs ended, kept in RESULTS/.history/ID.json. */
#pragma once

#include "core/base/base.h"

/* Adds the result to its test's history, and gives it `recent`: those statuses, oldest first. */
int history_add(const char *results, cJSON *result, struct error *err);
/* "passed 7 of its last 9 runs". NULL unless the result has a history of two runs or more. */
char *history_sentence(const cJSON *result);
/* Whether every recent run passed at its first attempt. */
bool history_is_clean(const cJSON *result);
