/* Scripts in one layout. */
#pragma once

#include "core/base/base.h"

/*
 * Changes only indentation, spacing, blank lines, line ends, the letter case of keywords, and
 * curly quotes used as delimiters. `text` is UTF-8 that parses.
 */
char *script_format(const char *text);
