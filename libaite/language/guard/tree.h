/* The files of a git revision, or of the working tree. Paths are from the repository's top. */
#pragma once

#include "core/base/base.h"

struct tree {
	char *commit; /* NULL for the working tree */
	cJSON *paths;
};

#define AUTO_TREE __attribute__((cleanup(tree_release)))

/* Opens both sides of "REV", "A..B" or "A...B", and moves to the repository's top. */
int tree_open_range(const char *range, struct tree *old, struct tree *new, struct error *err);
/* A script_loader, whose `arg` is the tree. */
int tree_read(const char *path, struct buf *out, void *tree, struct error *err);
void tree_release(struct tree *tree);
