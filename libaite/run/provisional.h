/* A check that has passed while its action was still at work: see review.h. */
#pragma once

#include "run/execution.h"

struct provisional {
	struct provisional *next;
	struct place place;
	cJSON *command; /* expanded */
	int (*again)(struct execution *x);
	const struct tab *tab;
	struct element element; /* with no frame, if the check was not of one */
	int64_t passed_at;
	bool fresh;   /* the action brought it about */
	bool passing; /* it is of a kind that goes again by itself */
};
