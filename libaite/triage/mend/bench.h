/* Running a failed test again in other ways, under the rule for retries. */
#pragma once

#include "core/settings/settings.h"

struct bench {
	const cJSON *test;
	const cJSON *result;
	const cJSON *lock; /* may be NULL */
	/* Runs a test with these settings laid over the run's own, and returns its result. */
	cJSON *(*run)(const cJSON *test, const cJSON *overrides, void *arg, struct error *err);
	void *arg;
	bool starts_afresh; /* by --reset-cmd or {{runid}} */
	bool wrote;         /* the failed run or a trial has changed the app */
	cJSON *trials;      /* [{tried, outcome, says}] */
};

/* Why no more runs may write to the app, or NULL. */
const char *bench_obstacle(const struct bench *bench);
/* A run that never reaches the app says nothing of the test, and is an error. */
cJSON *bench_run(struct bench *bench, const cJSON *test, const cJSON *overrides, struct error *err);
/* `outcome` is "passed", "failed" or "untried", and the sentence is for a person. */
void bench_note(struct bench *bench, const char *tried, const char *outcome, const char *format,
		...) PRINTF_LIKE(4, 5);
