/*
 * A command's `waive:` says why the test need not notice a fault. "POST /path: reason" is for that
 * write of the command, and a bare reason for its own withholding.
 */
#pragma once

#include "core/base/base.h"

/* The "POST /path" that a waiver starts with, or NULL. */
char *waiver_request(const char *waiver);
/* The command's waiver for this request, or with NULL for its withholding. NULL if it has none. */
const char *waiver_for(const cJSON *command, const char *request);
