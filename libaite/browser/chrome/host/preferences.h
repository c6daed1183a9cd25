/* What Chrome has no flag for, written into its profile before each start. */
#pragma once

#include "core/base/base.h"

/*
 * Trusts the authorities in a PEM file, or with NULL no longer trusts earlier ones. `keys` gets
 * the hashes of the other certificates' keys, as Chrome's flag lists them.
 */
int preferences_trust(const char *profile, const char *file, struct buf *keys, struct error *err);
/* Without Basic authentication, a 401 is an answer like any other and opens no prompt. */
int preferences_allow_basic(const char *profile, bool allowed, struct error *err);
