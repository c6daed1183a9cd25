/* One-time codes, as in RFC 6238. */
#pragma once

#include <time.h>

#include "core/base/base.h"

/* `key` is base32, in any case and grouping, or an otpauth:// address. No message quotes it. */
char *totp_code(const char *key, time_t now, struct error *err);
