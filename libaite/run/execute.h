/* Running one test once. */
#pragma once

#include "run/suite/stage.h"

/* From a clean state. Returns its `result` record. */
cJSON *execute_test(struct stage *stage, const cJSON *test, bool *wrote);
