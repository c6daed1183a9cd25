/* Which requests a `mock` or a `sent:` is about. */
#pragma once

#include "core/base/base.h"

/*
 * `method` may be ANY. `pattern` is a path, on any origin, or a whole address. In it * stands for
 * one segment, or part of one, and ** for any number. The query is compared only if it is written.
 */
bool route_matches(const char *method, const char *pattern, const char *asked_method,
		   const char *url);
