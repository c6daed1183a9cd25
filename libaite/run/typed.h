/* Whether a field kept what was typed into it. */
#pragma once

#include <stdbool.h>

/*
 * Every character of `typed` is in `value`, in order, and whatever else is there is punctuation,
 * a symbol or space, as a mask adds. In page text, one run of white space is as good as another.
 */
bool typed_arrived(const char *typed, const char *value, bool is_page_text);
