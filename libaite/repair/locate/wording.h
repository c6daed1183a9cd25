/* How two labels differ, in any language. Nothing here knows what a word means. */
#pragma once

#include "core/base/base.h"

/* Whether they differ only in letter case, spacing and punctuation. */
bool wording_is_same(const char *was, const char *now);
/* How many words `now` adds to `was`; 0 unless it keeps all of those, in their order. */
int wording_words_added(const char *was, const char *now);
bool wording_shares_words(const char *was, const char *now);
/* Whether the texts hold different numbers, amounts, ids or {{variables}}. */
bool wording_identifiers_differ(const char *was, const char *now);
