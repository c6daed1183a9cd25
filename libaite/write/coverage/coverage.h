/* `aite coverage`: what a suite's green tests meet, and never use or check. */
#pragma once

#include "write/live/live.h"

/*
 * A tally is an object of things by key. A thing is {kind, page, name, used, checked}, and its kind
 * is "page", "control" or "write".
 */

/* tally.c */
/* Finds or adds the thing, which stays the tally's. */
cJSON *tally_meet(cJSON *tally, const char *kind, const char *page, const char *name);
/* Adds one test's tally to the suite's. */
void tally_merge(cJSON *into, const cJSON *from);
/* Counts a kind's things that have the flag, or all of them with NULL. */
int tally_count(const cJSON *tally, const char *kind, const char *flag);

/* walk.c */
/* Runs a test a command at a time, looking at each page. Returns {tally} or {failure}. */
cJSON *coverage_walk(struct live *live, const cJSON *test, struct error *err);

/* sheet.c */
int coverage_write_sheet(const char *path, const cJSON *tally, const cJSON *left_out,
			 struct error *err);

/* verb.c */
int verb_coverage(const struct settings *settings, struct error *err);
