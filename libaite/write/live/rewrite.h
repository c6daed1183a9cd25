/* Changing commands so that they also work on another day, or from another folder. */
#pragma once

#include "core/base/base.h"

/* Puts {{name}} wherever a command has one of the values, which are an object of strings. */
void rewrite_with_variables(cJSON *commands, const cJSON *values);
/* The same for any part of a command, such as a target. */
void rewrite_part_with_variables(cJSON *part, const cJSON *values);
/* Makes the draft's addresses on this base URL's origin relative, so that they follow another. */
void rewrite_addresses(cJSON *draft, const char *base_url);
/* Turns the command's paths from relative to one folder into relative to another. */
void rewrite_paths(cJSON *command, const char *from, const char *to);
