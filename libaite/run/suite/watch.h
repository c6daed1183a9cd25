/* `aite run --watch`. */
#pragma once

#include "core/settings/settings.h"

/* Returns on an interrupt. */
int watch_scripts(const struct settings *settings, struct error *err);
