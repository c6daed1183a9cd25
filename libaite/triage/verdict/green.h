/* What each test saw when it last passed, kept in RESULTS/.green/ID.json. */
#pragma once

#include "core/base/base.h"

/* What is kept of a green result. */
cJSON *green_of(const cJSON *result);
/* Does nothing for a result that did not pass. */
int green_save(const char *results, const cJSON *result, struct error *err);
/* Once they are saved, a green result need not carry its commands' pages any further. */
void green_drop_moments(cJSON *result);
/*
 * Returns 1 with *green, 0 when the result's test has never passed, or -1. The evidence has the
 * shape of a result: run, started, commit, base_url, runid, start_page, steps and evidence.
 */
int green_load(const char *results, const cJSON *result, cJSON **green, struct error *err);
