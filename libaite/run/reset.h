/* Putting the app under test back in its first state. */
#pragma once

#include "core/settings/settings.h"

/* Runs --reset-cmd, if there is one. It is the user's own shell command, and speaks on stderr. */
int reset_app(const struct settings *settings, struct error *err);
