/* report.html: one static page, which needs only the pictures beside it. */
#pragma once

#include "triage/report/report.h"

/* With `buttons`, each failure has a form that posts to "verdict"; else the commands that do so. */
int html_write(FILE *out, const struct report *report, bool buttons, struct error *err);

#define TIMELINE_PREFIX "timeline-"

/* The name of a result's timeline in the report's folder, or NULL when it has none. */
char *html_timeline_name(const cJSON *result);
int html_write_timeline(FILE *out, const struct report *report, const cJSON *result,
			struct error *err);
