/*
 * Whether a script got weaker. Changes are refused unless they are known to be harmless:
 * docs/guides/guard.md lists those. An objection is {file, line, test?, message}.
 */
#pragma once

#include "core/base/base.h"

/* Compares arrays of `test` records, appends to the array `objections`, and counts what it added.
 */
int guard_compare(const cJSON *old_tests, const cJSON *new_tests, cJSON *objections);
/* The same for two versions of the script or fragment at `file`. -1 when one does not parse. */
int guard_compare_texts(const char *file, const char *old_text, const char *new_text,
			cJSON *objections, struct error *err);
/*
 * Every script in the git repository around here: "REV" against the working tree, or "A..B" or
 * "A...B". Moves to the repository's top. Returns the number of tests compared, or -1.
 */
int guard_compare_revisions(const char *range, cJSON *objections, struct error *err);

/* "file:line: in "test": message", safe for a terminal. */
char *guard_objection_text(const cJSON *objection);
