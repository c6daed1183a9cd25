/* Records as script text, which parses back to the same record. `source` fields are not used. */
#pragma once

#include "core/base/base.h"

/*
 * Any text as one quoted value: nothing in it is read as a variable or as script. A carriage
 * return has no spelling, so it becomes a line feed.
 */
char *script_quote(const char *text);
/* The same for a template, whose variables stay variables. */
char *script_quote_template(const char *template);

char *script_print_target(const cJSON *target);
char *script_print_command(const cJSON *command);
/* The header and steps, with a final newline. Commands that came from fragments are left out. */
char *script_print_test(const cJSON *test);
