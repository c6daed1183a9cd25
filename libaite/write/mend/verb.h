/* `aite repair`: from failed results to diffs that a person approves. */
#pragma once

#include "core/settings/settings.h"

int verb_repair(const struct settings *settings, struct error *err);
