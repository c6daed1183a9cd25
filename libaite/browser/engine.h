/* Which kind of browser the settings ask for. Other rooms treat the answers as opaque. */
#pragma once

#include "core/settings/settings.h"

/* "chrome" or "firefox". */
const char *engine_name(const struct settings *settings);
/* Locks describe pages as this one shows them. Another only adds the tests that a lock lacks. */
bool engine_is_primary(const struct settings *settings);
/* The browser's own program. */
char *engine_program(const struct settings *settings, struct error *err);
