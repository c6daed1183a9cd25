/* Laying a run's trail over a document that may have been edited since. */
#pragma once

#include "write/editor/last_run.h"

/* The rows of one test, or of a fragment, each with the command that it was in the run. */
struct overlay {
	int first;
	int count;
	const cJSON **commands; /* NULL for a row that is new, changed, or no command */
};

/* False when the document has no such test any more. The caller frees `commands`. */
bool trail_overlay(const cJSON *trail, const struct document *document, struct overlay *overlay);
/* The targets that the page had for a command at this row: [{target, matches}]. May be NULL. */
cJSON *trail_targets(const struct last_run *last, const struct document *document, int row);
