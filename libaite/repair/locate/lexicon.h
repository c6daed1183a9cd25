/*
 * What labels mean, as far as a repair must know. A list holds lower-case words with spaces
 * between. A final * stands for any ending and _ for a space within a phrase; Chinese, Japanese and
 * Korean words match anywhere. Each table ends with an empty row.
 */
#pragma once

#include <stdbool.h>

/* A label may not gain one of the words, unless it had one of them or of the excuses. */
struct grave_words {
	bool destroys; /* else it commits to more than before, as "pay" and "all" do */
	const char *words;
	const char *excuses;
};

/* A label may not trade one side for the other. */
struct opposite_words {
	const char *one;
	const char *other;
};

extern const struct grave_words lexicon_grave[];
extern const struct opposite_words lexicon_opposites[];
/* Each list names one environment. */
extern const char *const lexicon_places[];
/* Within a list, one word may stand for another. */
extern const char *const lexicon_synonyms[];

/* Words that a label gains or loses with no change of meaning. */
extern const char lexicon_fillers[];
extern const char lexicon_negations[];
/* Words that make one action of another: "Save" and "Save as draft". */
extern const char lexicon_qualifiers[];
/* What follows one of these is where an action goes. */
extern const char lexicon_prepositions[];
/* Words that are not names, even in Title Case. */
extern const char lexicon_common_nouns[];
/* Words by which a link points somewhere without saying where. */
extern const char lexicon_pointers[];
