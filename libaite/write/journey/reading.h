/* A journey read as a person reads it: a page may say the same in other forms of its words. */
#pragma once

#include "core/base/base.h"

/*
 * The first word or number of `text` that the wording does not have in any form, or NULL if the
 * text says nothing new. A denial must be the sentence's own.
 */
char *reading_new_word(const char *wording, const char *sentence, const char *text);
/* Whether the wording has, in any form, some word of the text that is more than a filler. */
bool reading_shares_word(const char *wording, const char *text);
/* The capitalised words of a claim, after its first. */
cJSON *reading_proper_names(const char *claim);
/* The amounts that a claim states, in digits or in words, as an array of strings of digits. */
cJSON *reading_amounts(const char *claim);
/* The capitalised word after each "says", "titled" and the like: the start of an unquoted text. */
cJSON *reading_names(const char *claim);
/* Whether a claim without "no" or "not" can be shown by an absence, as "it is deleted" can. */
bool reading_implies_absence(const char *claim);
