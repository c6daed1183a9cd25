/* The time in a `clock` line. */
#pragma once

#include "core/base/base.h"

/*
 * Reads "2031-03-30T01:59:00+01:00" as milliseconds since 1970. The time of day may be short or
 * missing. With no offset it is in `zone`, or for NULL in this machine's.
 */
bool moment_parse(const char *text, const char *zone, int64_t *ms);
