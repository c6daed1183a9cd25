/* Reading the one number in a text, as people write numbers: "$1,234.50", "1.234,50 €", "−3". */
#pragma once

#include "core/base/base.h"

enum number_reading {
	NUMBER_READ,
	NUMBER_NONE,
	NUMBER_SEVERAL,     /* "2 of 10", and also "1.2.3" */
	NUMBER_ABBREVIATED, /* "1.2k": the exact number is not there */
};

/*
 * `language` is a tag such as "de-CH", or NULL for English; it settles only what the digits leave
 * open, as in "1,234". After NUMBER_READ, *number is a spelling for check/decimal.h.
 */
enum number_reading number_read(const char *text, const char *language, char **number);
