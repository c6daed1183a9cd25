/*
 * What a sentence means, as far as the rules on a model's commands need to know. A model marks that
 * before it sees the app, in any language. Where it has not, the sentence's English words tell.
 */
#pragma once

#include "core/base/base.h"

enum meaning {
	MEANS_PRESENT,
	MEANS_ABSENT,
	MEANS_ABOVE,
	MEANS_BELOW,
	MEANS_UP,
	MEANS_DOWN,
	MEANS_NEGATIVE,
	MEANS_OPTIONAL,
	MEANS_SLOW,
	MEANS_MOCK,
	MEANS_LOOKS,
	MEANS_UNWORDED,
};

/* "absent, amount 3, limit 10" as {absent:true, amounts:["3"], limits:["10"], slow:true}. */
cJSON *meaning_read_marks(const char *text);
/* `marks` may be NULL. */
bool meaning_is_marked(const cJSON *marks, enum meaning meaning);
/* It is marked; or the words say so, and its opposite is not marked. */
bool meaning_has(const cJSON *marks, const char *sentence, enum meaning meaning);
/* The numbers that a check of the claim must use. */
cJSON *meaning_amounts(const cJSON *marks, const char *claim);
