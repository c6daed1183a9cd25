/* The folders of reported runs: finding, reading and pruning them. */
#pragma once

#include "core/stream/filter.h"

/* Every record that reached aite-report. Its writer holds a lock on it until the run ends. */
#define RUN_RECORDS "records.ndjson"
#define MERGED_PREFIX "merged-"

/* The folders under `results` that hold a run's records, newest first. */
cJSON *runs_list(const char *results);
/* `name` is a run's folder, or its id under `results`, or NULL for the newest that has ended. */
char *runs_find(const char *results, const char *name, struct error *err);
/* Calls handle for each of the run's records, whether or not the run is whole. */
int runs_each_record(const char *folder, record_handler *handle, void *arg, struct error *err);
/* Removes all but the newest `keep` runs, and none that is still in use. */
void runs_prune(const char *results, int64_t keep);
