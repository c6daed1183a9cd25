/* One test, from whether to run it at all to its last rerun. */
#pragma once

#include "run/suite/stage.h"

/* Its `result` record. */
cJSON *run_test(struct stage *stage, const cJSON *test);
