/*
 * Reading one execution, a result or its last-green evidence, with what differs from run to run
 * taken out: the {{runid}}, the port, ids in addresses and clock times.
 */
#pragma once

#include "core/base/base.h"

/* The page as step `number` ended; 0 is the start page. May be NULL. */
const cJSON *trace_page(const cJSON *trace, int number);
/* The number of green's step with the name of the result's step: 0 for 0, and -1 for none. */
int trace_same_step(const cJSON *green, const cJSON *result, int number);
/* Text with the run's own id spelt {{runid}}, and its own origin left out. */
char *trace_text(const cJSON *trace, const char *text);
/* With the run's id back in the place of {{runid}}. */
char *trace_as_shown(const cJSON *trace, const char *text);
/* Its lines that are not blank, as an array. */
cJSON *trace_lines(const cJSON *trace, const char *whole);
/* What a line has in common with the same line at another time of day. */
char *trace_line_key(const char *line);
/* An address without its query; just the path when it is on the site under test. */
char *trace_address(const cJSON *trace, const char *url);
/* Text in which each run of digits, with the letters it touches, is "#". */
char *trace_without_ids(const char *text);
/* Its "requests", "errors" or "console". */
const cJSON *trace_evidence(const cJSON *trace, const char *list);
/* A request's method and address without ids, which is the same in every run. */
char *trace_route(const cJSON *trace, const cJSON *request);
bool trace_same_but_for_figures(const char *a, const char *b);
/* Whether url is on the site under test or one of its subdomains, and not a third party's. */
bool trace_is_own(const cJSON *trace, const char *url);
/* The lines of a's page that b's lacks. */
cJSON *trace_lines_only_in(const cJSON *a, const cJSON *a_page, const cJSON *b,
			   const cJSON *b_page);
/* The lines of one array that the other lacks, clock times aside. */
cJSON *lines_only_in(const cJSON *offered, const cJSON *others);
