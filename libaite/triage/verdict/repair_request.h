/*
 * A person's word that a script is out of date: RESULTS/.repairs/ID.json, one for each test,
 * holding {version, requested, result}. Read one with store_load(), and remove it once it is dealt
 * with.
 */
#pragma once

#include "core/base/base.h"

/* Returns the file's path. */
char *repair_request_write(const char *results, const cJSON *result, struct error *err);
void repair_request_withdraw(const char *results, const cJSON *result);
/* The paths of the pending requests, as an array in order of name. */
cJSON *repair_request_list(const char *results);
