/* Private to the suggestion: everything known about one failure, and the reasons found so far. */
#pragma once

#include "triage/verdict/page_clues.h"

struct inquiry {
	const cJSON *result;
	const cJSON *failure;
	const cJSON *changes;
	bool has_green;
	bool passed_before; /* the script has passed, as it is written */
	struct page_clues page;
	cJSON *suggestion;
};

/* Adds a sentence to the suggestion's reasons. */
void because(struct inquiry *inquiry, const char *format, ...) PRINTF_LIKE(2, 3);
/* The first changed request of that weight, or NULL. */
const cJSON *inquiry_request(const struct inquiry *inquiry, const char *weight);

/* Each gives its reasons and returns a verdict, for a failure with no sign of a broken page. */
const char *judge_missing_target(struct inquiry *inquiry);
const char *judge_ambiguous_target(struct inquiry *inquiry);
const char *judge_stuck_control(struct inquiry *inquiry);
const char *judge_check(struct inquiry *inquiry);
