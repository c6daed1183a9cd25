/* Scripts as @playwright/test code. */
#pragma once

#include "core/base/base.h"

/* One script's files, as text. */
struct export
{
	char *flow;
	char *spec;
	cJSON *functions; /* the name of each test's function */
	cJSON *refusals;  /* `error` records for what has no faithful equivalent */
};

/* `name` is the files' common stem, and `folder` is where they will lie. */
void export_script(const cJSON *tests, const cJSON *lock, const char *name, const char *folder,
		   struct export *export);
void export_release(struct export *export);

/* Writes flow-support/ under the folder: the code that every flow imports. */
int export_support(const char *folder, struct error *err);
