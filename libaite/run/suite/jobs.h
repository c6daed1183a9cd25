/* Running tests: in this process, or with --jobs in workers that each have their own Chrome. */
#pragma once

#include "core/stream/record.h"
#include "run/suite/stage.h"

/* Takes each finished record. Only this process writes them, so they never interleave. */
typedef int record_sink(cJSON *record, void *arg, struct error *err);

struct worker {
	pid_t pid; /* 0 until it is needed */
	int tests;
	struct record_reader records;
	cJSON *test; /* the one that it is running */
};

struct jobs {
	struct stage stage;
	record_sink *sink;
	void *arg;
	struct worker *workers;
	int count;
};

void jobs_begin(struct jobs *jobs, const struct settings *settings, const cJSON *run,
		record_sink *sink, void *arg);
/* Returns once the test has run, or a worker has taken it. */
int jobs_submit(struct jobs *jobs, const cJSON *test, struct error *err);
/* Passes results on until `fd` can be read; with -1, until every test has ended. */
int jobs_wait(struct jobs *jobs, int fd, struct error *err);
/* Returns once every Chrome has ended. */
void jobs_release(struct jobs *jobs);
