/* Labelled pages as questions for the ranker: each target once present, and once deleted. */
#pragma once

#include "repair/locate/rank.h"

struct trial {
	int site;
	const cJSON *label; /* {target, accept, twins, remove} */
	cJSON *candidates;
	bool deleted;
	int count;
	struct signals *measured; /* one a candidate */
};

struct trials {
	struct trial *all;
	int count;
	int sites;
	cJSON *pages;
};

/* One page a line: {site, candidates, cases:[{target, accept, twins, remove}]}. */
int trials_read(FILE *in, struct trials *trials, struct error *err);
/* Whether the label's list of that name holds the candidate. */
bool trial_lists(const struct trial *trial, const char *list, int index);
