/* Collecting the guard's objections. */
#pragma once

#include "core/base/base.h"

/* `place` is a command or a test, and gives the line; `test` gives the file if it has none. */
void objection_add(cJSON *objections, const cJSON *test, const cJSON *place, const char *format,
		   ...) PRINTF_LIKE(4, 5);
