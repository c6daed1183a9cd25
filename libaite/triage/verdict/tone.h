/* What a page's new words sound like. */
#pragma once

#include "triage/verdict/bag.h"

enum tone {
	TONE_TROUBLE, /* an error, or waiting without end */
	TONE_REFUSAL, /* a no, or an empty list */
};

/* Whether the text has a word of that tone that `usual`, which may be NULL, lacks. */
bool has_tone(const char *text, enum tone tone, struct bag *usual);
