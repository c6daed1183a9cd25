/* The names, numbers and ids in a request or a reply, whatever its format. */
#pragma once

#include "core/base/base.h"

/* An array of strings, in order. */
cJSON *words_in(const char *text);
/* An object of each word that occurs once, with the word after it: {id:"17"}. NULL for a long text.
 */
cJSON *words_by_label(const cJSON *words);
bool word_is_number(const char *word);
