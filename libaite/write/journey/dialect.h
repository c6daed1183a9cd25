/* Gherkin's keywords in one language. */
#pragma once

#include "core/base/base.h"

/* {feature, rule, background, scenario, scenarioOutline, examples, given, when, then, and, but} */
cJSON *dialect_load(const char *language, struct error *err);
/* What follows "KEYWORD:" at the line's start, for a part such as "scenario"; or NULL. */
const char *dialect_title(const cJSON *dialect, const char *part, const char *line);
/*
 * The length of the step keyword that starts the line, or 0. *type becomes "given", "when", "then",
 * "and", or "any" for a keyword that serves as several, as "*" does.
 */
size_t dialect_step(const cJSON *dialect, const char *line, const char **type);
