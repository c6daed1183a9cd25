/* Versioned JSON files that outlive a run, one for each test, on shelves of the results folder. */
#pragma once

#include "core/base/base.h"

enum {
	STORE_VERSION = 1
};

/* "FOLDER/SHELF/ID.json" for the result's test. */
char *store_path(const char *folder, const char *shelf, const cJSON *result);
/* Returns 1 with *content, 0 when there is no such file, or -1 for a damaged or newer one. */
int store_load(const char *path, cJSON **content, struct error *err);
/* Stamps content with the version, and replaces the file in one step. */
int store_save(const char *path, cJSON *content, struct error *err);
/* Waits for the sole use of the folder that holds path. Closing the descriptor gives it up. */
int store_lock(const char *path, struct error *err);
/* The paths of a folder's entries that end this way and are not hidden, in order of name. */
cJSON *store_list(const char *folder, const char *ending);
