/* What each sentence of a journey asks for. A model says it once, before it has seen the app. */
#pragma once

#include "write/author/talk.h"

/*
 * Gives each sentence's step `claim`, the words that say what should be so, if it has any; `acts`,
 * unless it is only a claim; and `saves`, if the app is to keep what it does.
 */
int sorting_ask(struct talk *talk, cJSON *draft, struct error *err);
/* The same from an answer's block. A sentence that this leaves out is sorted by its words. */
void sorting_read(cJSON *draft, const char *block);
/* "given", "do", "check" or "do, check". */
const char *sorting_tag(const cJSON *step);
