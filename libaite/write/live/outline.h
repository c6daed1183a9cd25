/* The page in a kept browser as a short text, each control with a target that finds only it. */
#pragma once

#include "write/live/live.h"

struct outline_request {
	size_t max_chars;
	const char *find;   /* words that a line must have; "a|b" for either */
	const char *within; /* a target, as script text */
	bool changed;       /* only what the last outline did not have */
	bool folds;         /* the rows that other runs have left */
	int from;           /* the first line to show, counted from 1 */
};

/* Returns {url, title, outline, controls:[{target, kind, words…}], more?}. Secrets are masked. */
cJSON *live_outline(struct live *live, const struct outline_request *request, struct error *err);
/* The target that was given with this flag, with its variables put in. */
cJSON *live_target(struct live *live, const char *text, const char *flag, struct error *err);
