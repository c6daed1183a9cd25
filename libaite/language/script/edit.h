/* Small changes to a script's text that keep its comments and layout. Text is UTF-8. */
#pragma once

#include "core/base/base.h"

/* The bytes of a command's line from the first word of its target to the end of the last. */
int script_target_span(const char *line, size_t *start, size_t *end, struct error *err);
/* The line with another target, given as script text. Modifiers and comments stay. */
char *script_retarget_line(const char *line, const char *target, struct error *err);
/* The same for line `number`, from 1, of a whole script. Line ends and a BOM stay. */
char *script_retarget(const char *text, int number, const char *target, struct error *err);
