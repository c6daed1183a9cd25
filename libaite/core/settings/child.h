/* Running another of aite's programs to its end. */
#pragma once

#include "core/base/spawn.h"
#include "core/settings/settings.h"

struct child {
	const struct settings *settings; /* handed down */
	const cJSON *changes;            /* laid over them; null removes one */
	const cJSON *argv;               /* strings; the first is the name of one of our programs */
	const cJSON *environment;        /* further "K=V" strings */
	const char *input;
	struct heeding *heeding; /* may be NULL */
	struct buf *complaint;   /* may be NULL: gets its stderr, if it exits 2 or more */
	int status;              /* set to its exit code */
};

/*
 * Returns what it printed. Fails, in the program's own words, when it exits 2 or more and has
 * printed no result.
 */
char *child_run(struct child *child, struct error *err);
/* The first record of this type in what a program printed, or NULL. */
cJSON *child_record(const char *printed, const char *type);
