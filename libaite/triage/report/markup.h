/* Writing HTML and XML in which text stays text. */
#pragma once

#include "core/base/base.h"

/* Safe in element content and quoted attributes. Control characters are spelt out. */
void markup_text(FILE *out, const char *text, size_t length);
/*
 * Like printf for a literal of markup: %s is escaped text (NULL is empty), %d an int, and %u a
 * path, percent-encoded for an address. Nothing else is special.
 */
void markup(FILE *out, const char *pattern, ...);
