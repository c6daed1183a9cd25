/* aite-report's work: records in; the summary or the records out, and the report's files. */
#pragma once

#include "core/base/base.h"

struct reporter_options {
	const char *results;
	char *const
		*sources;  /* run folders, results folders or files of records; none reads stdin */
	const char *shard; /* "I/N" when the input is meant to be one shard, else NULL */
	int64_t keep;      /* how many runs stay under `results`; 0 for all */
	bool passes_records;
};

/* Returns the exit code that the tests call for, or -1 when the stream or the disk is at fault. */
int reporter_run(const struct reporter_options *options, struct error *err);
