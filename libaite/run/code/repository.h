/* The project's files, and which of them a script or a source map means. */
#pragma once

#include "core/base/base.h"

struct source_file {
	char *path;      /* from the root */
	uint64_t digest; /* 0 until it has been read */
	int line_count;
};

/* Starts as {0}. */
struct repository {
	char *root;
	struct source_file *files; /* in order of their last names */
	size_t count;
};

/* Lists the files that git does not ignore; outside a repository, those that are not hidden. */
void repository_open(struct repository *repository, const char *root);
/*
 * The file with this content whose path ends most like `name`; with a NULL content, the one whose
 * path it is. Otherwise -1, and the paths that it may be are added to the array `doubtful`.
 */
int repository_find(struct repository *repository, const char *name, const char *content,
		    cJSON *doubtful);
void repository_release(struct repository *repository);
