/* The commands in which a model writes script, and aite judges it and runs it. */
#pragma once

#include "core/settings/settings.h"

int verb_do(const struct settings *settings, struct error *err);
int verb_assert(const struct settings *settings, struct error *err);
int verb_author(const struct settings *settings, struct error *err);
