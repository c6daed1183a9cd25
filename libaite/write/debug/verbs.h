/* debug, step and continue. Each prints text, or with --json one record. */
#pragma once

#include "core/settings/settings.h"

int verb_debug(const struct settings *settings, struct error *err);
int verb_step(const struct settings *settings, struct error *err);
int verb_continue(const struct settings *settings, struct error *err);
