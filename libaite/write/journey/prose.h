/* What a sentence says, as far as a program can tell: its quoted values, numbers and cue words. */
#pragma once

#include "core/base/base.h"

/* If a quotation opens at `at`, a place in text, returns where it ends. Otherwise NULL. */
const char *prose_quotation_end(const char *text, const char *at);
/* What stands between quotes or backticks, as an array of strings. */
cJSON *prose_quoted(const char *text);
/* The numbers written in digits that are words of their own, as an array of strings. */
cJSON *prose_numbers(const char *text);

/* Whether text holds the phrase as whole words, in any letter case and spacing. */
bool prose_has(const char *text, const char *phrase);
/* Whether it holds any of the phrases, which are separated by "|". Quotations do not count. */
bool prose_has_cue(const char *text, const char *phrases);
/* Whether it names this amount, however it is grouped or signed; small ones may be words. */
bool prose_has_number(const char *text, const char *number);

/* Where the sentence starts to state what should be so. NULL if it only says what to do. */
const char *prose_claim(const char *sentence);
bool prose_denies(const char *sentence);
