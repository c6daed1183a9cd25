/*
 * Sorting results into tickets: one for each script, and one for an outage.
 * A ticket is {key, title, file?, project?, results}, and stands for at most one issue.
 */
#pragma once

#include "core/base/base.h"

/* What the filer needs of a result, which can be large. */
cJSON *ticket_result(const cJSON *result);
/* `suites` maps folders to projects; the longest that holds a script wins over `project`. */
cJSON *tickets_sort(const cJSON *results, const char *project, const cJSON *suites);
