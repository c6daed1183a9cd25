/* A session's `check`: how to tell that it is still signed in. */
#pragma once

#include "core/base/base.h"

/*
 * The commands, as in a test record, that pass while it is. With `relative`, a check whose page lay
 * under the base URL follows the run's base URL.
 */
cJSON *expiry_commands(const cJSON *check, bool relative, struct error *err);
/* Whether this failure of those commands means "signed out", rather than "the site is down". */
bool expiry_is_shown_by(const cJSON *failure);
