/* What a run tells GitHub Actions: annotations on scripts' lines, and the job's summary. */
#pragma once

#include "triage/report/report.h"

bool actions_is_here(void);
/* Appends a workflow command for an error, or for a result that did not simply pass. */
void actions_annotate(const cJSON *record, struct buf *out);
/* Adds to the file that GITHUB_STEP_SUMMARY names, if it names one. */
int actions_summarise(const struct report *report, struct error *err);
