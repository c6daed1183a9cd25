/* What there is to say about a result, as plain lines: for the terminal, JUnit and TAP. */
#pragma once

#include "core/base/base.h"

/*
 * [{text, role}], where role is "step", "finding", "notice" or "aside". The text is safe on one
 * line of a terminal. A test that simply passed has no lines.
 */
cJSON *details_list(const cJSON *result);
/* The same, joined by line ends. */
char *details_text(const cJSON *result);
