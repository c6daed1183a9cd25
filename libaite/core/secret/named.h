/* The secrets that a text names, for hiding them before any template has been expanded. */
#pragma once

#include "core/secret/mask.h"

/* The NAME of each {{secret:NAME}} and {{totp:NAME}}, as an array. */
cJSON *secret_names_in(const char *text);
/* Adds the value of each of these environment variables that is set. */
void secret_hide_named(struct mask *mask, const cJSON *names);
