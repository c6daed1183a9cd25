/* Exact decimal numbers of any length, held as text such as "-1234.5". */
#pragma once

#include "core/base/base.h"

/*
 * The shortest spelling of a plain number, such as "+01.50" or "1e-3": no exponent, no needless
 * zero or sign. NULL for anything else. The functions below take this spelling.
 */
char *decimal_parse(const char *text);
/* Negative, zero or positive, as strcmp. */
int decimal_compare(const char *a, const char *b);
char *decimal_add(const char *a, const char *b);
char *decimal_subtract(const char *a, const char *b);
