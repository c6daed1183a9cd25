/* The pictures that a result names, and finding them after their run's folder has moved. */
#pragma once

#include "core/base/base.h"

/* A test's snapshots of its pages lie among its pictures, and travel with them. */
#define SNAPSHOTS_ENDING "-pages.html"

/* "shots/NAME" at the end of a recorded path, or NULL when it does not end that way. */
const char *picture_ending(const char *path);
/*
 * Where the picture is now: in `moved_to` (which may be NULL), where it was recorded, or in the
 * run's folder under `results`. NULL when it is in none of them.
 */
char *picture_find(const cJSON *result, const char *path, const char *moved_to,
		   const char *results);
/*
 * Brings the result's pictures into `folder`, and makes that its `dir`. A picture that cannot be
 * found keeps its old path.
 */
int pictures_gather(cJSON *result, const char *folder, const char *moved_to, const char *results,
		    struct error *err);
/* Copies the pictures of the result's `green` into its own folder, while they are still there. */
int pictures_gather_green(cJSON *result, const char *results, struct error *err);
