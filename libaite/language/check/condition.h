/* Whether a check's conditions hold for a subject as it was read. */
#pragma once

#include "language/check/variables.h"

enum holding {
	HOLDS,
	HOLDS_NOT,
	/* No answer either way, so verifyNot fails too: text with no number, a missing attribute.
	 */
	HOLDS_UNREADABLE,
	HOLDS_AMBIGUOUS, /* text with two numbers */
};

struct judgement {
	enum holding holding;
	char *expected; /* of the first condition that does not hold, else of the last */
	char *found;
};

/*
 * `conditions` are expanded; `count` ones are passed over. `reading` is {text, page?, lang?,
 * attrs?, states?}: `page` is true for page text, whose white space is collapsed; `attrs` maps
 * names to values; `states` lists the `is:` words that hold. Fails only on a wrong script, such as
 * a malformed regular expression or an unset `from:`.
 */
int conditions_judge(const cJSON *conditions, const cJSON *reading, struct variables *variables,
		     struct judgement *judgement, struct error *err);
void judgement_release(struct judgement *judgement);
/* An unreadable condition outranks one that does not hold, so that verifyNot cannot pass on it. */
bool holding_outranks(enum holding later, enum holding earlier);

/* The steps of judging one condition. What it expects: */
char *condition_in_words(const cJSON *condition);
/* The text or the number that it reads. If there is none, NULL, and the judgement says why. */
int condition_operand(const cJSON *condition, const cJSON *reading, char **operand,
		      struct judgement *judgement, struct error *err);
/* Its `equals`, `above` or `below`, of a number. */
int condition_compare(const cJSON *condition, const char *number, const char *language,
		      struct judgement *judgement, struct error *err);

/* Returns 1 with the first group (else the whole match) in *picked, 0 for no match, or -1. */
int pattern_pick(const char *pattern, const char *text, char **picked, struct error *err);
