/* Whether new words tell of the old outcome, by facts that hold in any language. */
#pragma once

#include "triage/verdict/inquiry.h"

enum likeness {
	LIKENESS_UNKNOWN,
	LIKENESS_SAME,
	LIKENESS_OTHER,
};

/* How the page shows the line `now`, against how the green run's page showed the line `was`. */
enum likeness outcome_colours(const struct inquiry *inquiry, const char *was, const char *now);
/* Whether the page marks the words as a complaint, as forms do. */
bool outcome_is_complaint(const struct inquiry *inquiry, const char *words);
/* How the last action's writes were answered, against green. Sets *write to the one that tells. */
enum likeness outcome_answers(const struct inquiry *inquiry, const cJSON **write);
