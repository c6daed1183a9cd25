/* What has changed in the working tree since a git revision. Paths are from the repository's top.
 */
#pragma once

#include "core/base/base.h"

/* Both ends count. Lines that were put between two others have `last` before `first`. */
struct lines {
	int first;
	int last;
};

struct hunk {
	struct lines before;
	struct lines after;
};

struct edit {
	char *path;
	bool is_read; /* the rest is known */
	uint64_t digest_before;
	uint64_t digest_after;
	struct hunk *hunks;
	size_t hunk_count;
};

/* Starts as {0}. */
struct edits {
	char *root;
	char *commit;
	struct edit *all; /* in order of path */
	size_t count;
};

int edits_open(struct edits *edits, const char *revision, struct error *err);
/* NULL for a file that has not changed. */
struct edit *edits_find(const struct edits *edits, const char *path);
/* The same, for a path from the current folder. */
struct edit *edits_find_named(const struct edits *edits, const char *path);
/* Fills in its digests and hunks. A digest stays 0 for a side that cannot be read. */
void edit_read(const struct edits *edits, struct edit *edit);
void edits_release(struct edits *edits);
