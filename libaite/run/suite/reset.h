/* Putting the app under test back in its first state. */
#pragma once

#include "core/settings/settings.h"

/* Runs --reset-cmd, if there is one. It is the user's own shell command, and speaks on stderr. */
int reset_app(const struct settings *settings, struct error *err);
/* Whether a run of the test meets nothing that an earlier one wrote: by that command or {{runid}}.
 */
bool starts_afresh(const struct settings *settings, const cJSON *test);
