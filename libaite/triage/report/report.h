/*
 * What a report knows about its run. Results stay on disk, in the run's records, and are read back
 * one at a time: memory holds only a small entry for each.
 */
#pragma once

#include "core/base/base.h"
#include "core/results/result.h"
#include "triage/report/lcov.h"

struct report_entry {
	off_t offset;
	size_t length;
	enum outcome outcome;
};

/* Starts as REPORT_INIT. */
struct report {
	char *folder;
	int records; /* RUN_RECORDS in the folder, or -1 */
	off_t size;  /* of the whole lines in it */
	struct report_entry *entries;
	size_t entry_count;
	int counts[OUTCOME_COUNT];
	int repairs;
	int64_t ms;
	cJSON *about;    /* run, runs, project, commit, base_url, started */
	cJSON *problems; /* sentences: what is wrong besides failing tests */
	struct lcov lcov;
	enum exit_code exit;
};

#define REPORT_INIT                                                                                \
	{                                                                                          \
		.records = -1, .about = cJSON_CreateObject(), .problems = cJSON_CreateArray()      \
	}

/* Counts a record. */
void report_note(struct report *report, const cJSON *record);
void report_add_problem(struct report *report, const char *sentence);
int report_total(const struct report *report);
/* "2 passed, 1 failed, 1 flaky, 1 skipped, 2 repairs" */
char *report_tally(const struct report *report);

/* Starts the records of a folder. Returns 1, 0 when it already has some, or -1. */
int report_claim(struct report *report, const char *folder, struct error *err);
int report_store(struct report *report, const cJSON *record, struct error *err);
/* Reads a finished report's folder back, and keeps it from being pruned. */
int report_open(struct report *report, const char *folder, struct error *err);
/* A stored result; an empty object, which counts as a failure, if the disk withholds it. */
char *report_line(const struct report *report, size_t index);
cJSON *report_result(const struct report *report, size_t index);
void report_release(struct report *report);

/* "12 ms", "3.4 s", "2 min 5 s" */
char *report_duration(double ms);
