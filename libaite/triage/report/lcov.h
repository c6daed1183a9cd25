/* The code that a run's tests ran, in lcov's format. A count is a number of tests. */
#pragma once

#include "core/base/base.h"

#define LCOV_FILE "lcov.info"

/* Starts as {0}. */
struct lcov {
	bool is_measured;
	struct lcov_file *files; /* in order of path */
	size_t count;
};

void lcov_add(struct lcov *lcov, const cJSON *result);
int lcov_write(const struct lcov *lcov, const char *folder, struct error *err);
/* "83.2% of 1250 lines in 14 files" */
char *lcov_summary(const struct lcov *lcov);
void lcov_release(struct lcov *lcov);
