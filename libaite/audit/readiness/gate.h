/* The readiness gate: evidence that a script passes for good reasons, and can fail. */
#pragma once

#include "core/settings/settings.h"

enum {
	READINESS_VERSION = 1
};

/* Judges the operands and writes the evidence. Returns the exit code, or -1. */
int gate_check(const struct settings *settings, struct error *err);

/* The rest is for this folder's own files. */

struct gate {
	const struct settings *settings;
	cJSON *evidence; /* the content of .readiness.json */
	cJSON *tests;    /* `test` records; NULL for exported specs */
	cJSON *results;  /* of this round's ordinary runs */
	int data_sets_used;
};

/* findings.c */
/* Prints a line for the person who is waiting. */
void gate_say(const char *format, ...) PRINTF_LIKE(1, 2);
/* Records and prints a reason why the scripts are not ready. */
void gate_object(struct gate *gate, const char *format, ...) PRINTF_LIKE(2, 3);
const cJSON *gate_last_result(const struct gate *gate, const cJSON *test);

/* data_sets.c */
/* The --var values, with {n} standing for a number that this gate has not used yet. */
cJSON *data_set_next(struct gate *gate);
/* The part of a data set that differs between runs. */
cJSON *data_set_varying(const struct gate *gate, const cJSON *data);
/* Objects to each test that is given data, but the same every time. */
void data_sets_judge(struct gate *gate);

/* playwright.c */
/* Runs exported specs, and returns what happened in the shape of `result` records. */
cJSON *playwright_run(const struct settings *settings, char *const *specs, const cJSON *data,
		      const char *base_url, struct error *err);
/* The same, from the output of Playwright's JSON reporter. */
cJSON *playwright_results(const cJSON *report, struct error *err);

/* judge.c. Each returns NULL when the result is what the gate wants, and otherwise says why not. */
char *judge_clean(const cJSON *result);
char *judge_negative(const cJSON *result);
/* Sets *outcome to "noticed", "unnoticed", "stopped" or "inconclusive". */
char *judge_fault(const cJSON *result, const char **outcome);

/* faults.c */
/* [{fault, file, line, what}] for a test, from a clean result of it. */
cJSON *faults_list(const cJSON *test, const cJSON *result);
int faults_check(struct gate *gate, struct error *err);

/* late_answers.c */
int late_answers_check(struct gate *gate, struct error *err);

/* converge.c */
/* Has aite-repair mend the failures among the results. Returns how many it did, or -1. */
int converge_round(struct gate *gate, struct error *err);
