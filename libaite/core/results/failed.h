/* The tests that failed when they last ran, however long ago: RESULTS/.failed.json. */
#pragma once

#include "core/base/base.h"

/* What one run has shown. Starts as {0}. */
struct outcomes {
	cJSON *passed;
	cJSON *failed;
};

void outcomes_note(struct outcomes *outcomes, const cJSON *result);
/* Adds the failed tests to the file, and takes the passed ones out. */
int outcomes_save(const struct outcomes *outcomes, const char *results, struct error *err);
void outcomes_release(struct outcomes *outcomes);

/* The set of those tests. It is an error if nothing has ever run. */
cJSON *failed_load(const char *results, struct error *err);
bool failed_has(const cJSON *failed, const cJSON *test);
