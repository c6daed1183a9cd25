/* Whether a field kept what was typed into it. */
#pragma once

#include <stdbool.h>

/*
 * By the agent's word for the sort of field. Code must be the same, and rich text but for its
 * spacing. A date's parts may gain or lose leading zeros. A plain field has every character, in
 * order, and may add punctuation, symbols and spaces, as a mask does.
 */
bool typed_arrived(const char *typed, const char *value, const char *sort);
/* Whether an editor holds the text more often than it did. */
bool typed_inserted(const char *typed, const char *before, const char *value);
/* Whether every key but line breaks and indentation arrived, whatever an editor added to them. */
bool typed_among(const char *typed, const char *value);
