/* Finding, among a page's elements, the one that a descriptor was made from. */
#pragma once

#include "repair/locate/signals.h"

enum located {
	LOCATED_FOUND,     /* it is there as it was */
	LOCATED_REPAIRED,  /* it has changed, and is safe to act on */
	LOCATED_DRIFTED,   /* there is a likely successor, which is not safe to act on */
	LOCATED_AMBIGUOUS, /* there are several */
	LOCATED_NOT_FOUND,
};

struct question {
	const cJSON *target;
	const cJSON *candidates;
	const cJSON *lookalikes;       /* what else was on the page; may be NULL */
	const cJSON *misses;           /* see signals_weights(); may be NULL */
	const struct signals *weights; /* NULL takes the table's */
	bool is_gated;                 /* the action will have to cause what it used to */
	bool is_unheld;                /* its writes cannot be held to the lock's */
};

struct ranking {
	enum located outcome;
	int index; /* of the best candidate, whatever the outcome; -1 when there is none */
	const cJSON *best;
	const cJSON *rival; /* the best of the others; may be NULL */
	double score;       /* from 0 to 1 */
	double lead;        /* over the rival, in log-odds */
	const char *rule;   /* a stable word for the refusal: see docs/guides/repair.md */
	char *refused;      /* why it is not safe to act; NULL when it is */
};

void rank(const struct question *question, struct ranking *ranking);
void ranking_release(struct ranking *ranking);
const char *located_name(enum located outcome);
/* What differs most plainly, such as "text changed". */
const char *change_name(const cJSON *was, const cJSON *now);
