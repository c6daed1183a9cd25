/* What the latest runs of a script left in the results folder. */
#pragma once

#include "write/editor/document.h"

/*
 * A trail is one run of one test: {test, run, runid, folder, commands, targets?, failure?}. `test`
 * is "" for a fragment. A command is {source, seen?, targets?, offer?, failure?}, and there is one
 * for each that the document itself holds. `targets` is as in a moment; the trail's own are those
 * at its end, and its own `failure` came before any command. An offer is one of offers.h, with the
 * fields of its edit.
 */
struct last_run {
	char *stamp;   /* of the runs that were read */
	char *folder;  /* where the script was run from, or would be */
	cJSON *trails; /* the latest of each test, then those of green runs before them */
};

/* Returns whether there was anything new to read. */
bool last_run_refresh(struct last_run *last, const struct document *document);
void last_run_release(struct last_run *last);
