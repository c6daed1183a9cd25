/* One test's variables, and expanding templates with them. */
#pragma once

#include "core/secret/mask.h"

struct variables {
	cJSON *values;     /* name to string; holds "runid" */
	struct mask *mask; /* borrowed: learns each {{secret:…}} and {{totp:…}} that is read */
};

void variables_set(struct variables *variables, const char *name, const char *value);
/* "id", "env:NAME", "secret:NAME" or "totp:NAME". An unset one is E005. */
char *variables_get(struct variables *variables, const char *name, struct error *err);
char *variables_expand(struct variables *variables, const char *template, struct error *err);
/* A copy of the tree with every string expanded, except those under a "source" key. */
cJSON *variables_expand_tree(struct variables *variables, const cJSON *tree, struct error *err);

/* Appends a variable's value to the text so far, in the way that keeps it data there. */
typedef int value_writer(struct buf *out, const char *value, void *arg, struct error *err);
char *variables_expand_with(struct variables *variables, const char *template, value_writer *write,
			    void *arg, struct error *err);
