/* JSON and jq as text: putting values into it, and reading its numbers digit for digit. */
#pragma once

#include "language/check/variables.h"

/*
 * Expands a template of JSON or jq. Inside a string a value is escaped. Elsewhere it stands as one
 * value: itself if it is a JSON number, array, object, boolean or null, and otherwise a string.
 */
char *json_source_expand(struct variables *variables, const char *template, struct error *err);
/* The first number in a jq filter's code at or after `from`, less its sign, or NULL. */
const char *json_source_next_literal(const char *filter, const char *from, size_t *length);
