/* What the page's text, at the failure, says about the failure. */
#pragma once

#include "core/base/base.h"

/*
 * Green's pages are known only as its steps ended, and a test fails in mid-step. So the page is
 * held against both the one that the step began on and the one that it ended on.
 */
struct page_clues {
	bool compared;    /* there was a green page to compare with; else only `blank` is known */
	bool blank;       /* it has no text, or has lost most of it and gained none */
	bool moved;       /* its address is one that the green step was never at */
	bool intact;      /* same address, and most of the same words */
	bool as_it_ended; /* it reads just as it did when the green step ended */
	bool unchanged;   /* it has no line that it did not have as the green step began */
	bool doubled;     /* a whole block of its old lines is there twice */
	int new_words;    /* that no green page had, numbers aside */
	char *new_line;   /* the first line with such a word, or NULL */
	char *trouble;    /* the first line with a new word of error or of waiting, or NULL */
	bool asks;        /* a new word is one of a consent banner or a question */
	bool refuses;     /* a new word is one of a refusal or of an empty list */
	int stalled_step; /* an earlier step that used to change the page and did not, or 0 */
};

void page_clues_read(const cJSON *result, const cJSON *green, struct page_clues *clues);
void page_clues_release(struct page_clues *clues);
/* Whether `text` has a word of error or of waiting that `usual` lacks. */
bool sounds_like_trouble(const char *text, const char *usual);
