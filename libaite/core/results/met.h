/*
 * The things that tests have met. Each is {kind, page, name, used, checked, same?}, and its kind is
 * "page", "control" or "write". Things with one `same` are one thing, whatever pages they are on.
 */
#pragma once

#include "core/base/base.h"

/* The `page` of a thing that is on more than one. */
#define MET_ON_SEVERAL "*"

/* Leaves each thing in the array once. */
void met_fold(cJSON *things);
/* The same for a reader: without `same`, and in order of page, each page before what is on it. */
void met_arrange(cJSON *things);
/* Counts a kind's things that have the flag, or all of them with NULL. */
int met_count(const cJSON *things, const char *kind, const char *flag);
