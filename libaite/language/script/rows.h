/* The rows of an `each` file. */
#pragma once

#include "core/base/base.h"

/*
 * An object of strings for each row of a CSV file, or of a JSON array of objects. `wanted` is the
 * set of variables that the test reads: it tells a header from a title above it, and lets
 * "First Name" stand for {{first_name}}. No rows is an error.
 */
cJSON *rows_parse(const char *text, const cJSON *wanted, struct error *err);
