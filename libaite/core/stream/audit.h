/* The one judge of whether a stream of records is whole, and whether it is green. */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct audit {
	int passed; /* flaky ones too */
	int failed; /* and those that could not be run */
	int skipped;
	int announced_failed; /* what the `end` records say */
	enum exit_code worst_result;
	enum exit_code worst_error; /* among `error` records */
	bool break_reported;        /* an earlier filter has already said why the stream stops */
	bool unchanged;             /* --changed left tests out, perhaps all */
	bool none_failed;           /* --failed found nothing to run */
	int open_parses;
	cJSON *open_runs;
	cJSON *shards; /* "I/N" of each run that was one */
	cJSON *splits; /* the set of ways in which those divided the suite */
};

/* Any status that is not known to be good does, and a mixed outcome under --repeat. */
bool audit_counts_as_failed(const cJSON *result);
void audit_note(struct audit *audit, const cJSON *record);

/* Fails (E009) when an opening had no closing, or a failure that was counted is missing. */
int audit_check_whole(const struct audit *audit, struct error *err);
/* Fails (E009) unless every shard of a sharded run is there, once. */
int audit_check_shards(const struct audit *audit, struct error *err);
/* Fails when no test ran. */
int audit_check_ran(const struct audit *audit, struct error *err);
/* The exit code that the results and error records call for. */
enum exit_code audit_exit_code(const struct audit *audit);

void audit_release(struct audit *audit);
