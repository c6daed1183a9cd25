/* Private to this folder: a template of SQL as a statement and the values to bind to it. */
#pragma once

#include "language/check/variables.h"

/* Each variable, and each quoted literal that holds one, becomes ?N and a {text, quoted} value. */
char *sql_source_expand(struct variables *variables, const char *template, cJSON *values,
			struct error *err);
