/* A failed result as Markdown. */
#pragma once

#include "core/base/base.h"

/* "run ID", as a link if there is a `run_url`, in which {run} stands for the id. */
void describe_run(struct buf *out, const cJSON *result, const char *run_url);
/* The step, what was wanted and found, the suggestion, the run and how to repeat it. */
char *describe_failure(const cJSON *result, const char *run_url);
