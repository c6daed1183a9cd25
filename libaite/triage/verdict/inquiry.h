/* Private to the suggestion: everything known about one failure, and what has been found so far. */
#pragma once

#include "triage/verdict/scene.h"

enum side {
	SIDE_APP,
	SIDE_SCRIPT,
	SIDE_ENVIRONMENT,
	SIDE_NONE, /* worth saying, and no more */
};

/* A verdict needs a clear finding, and a lead of more than a slight one. */
enum weight {
	SLIGHT = 1,
	TELLING = 2,
	CLEAR = 3,
	DECISIVE = 7,
};

struct inquiry {
	const cJSON *result;
	const cJSON *failure;
	const cJSON *command; /* the failed one, as its test has it; may be NULL */
	const cJSON *changes;
	const cJSON *green; /* may be NULL */
	bool passed_before; /* the script has passed, as it is written */
	struct scene scene;

	cJSON *findings; /* [{side, weight, words}] */
	int weights[SIDE_NONE + 1];
	const char *reworded; /* the page's line that a finding has taken for a check's new words */
	bool has_wrong_value;
	char *cause; /* tests that fail for one cause are shown together */
};

void find_for(struct inquiry *inquiry, enum side side, enum weight weight, const char *format, ...)
	PRINTF_LIKE(4, 5);
/* The first one named stands. */
void name_cause(struct inquiry *inquiry, const char *cause);
/* {verdict, because, cause?} */
cJSON *inquiry_conclude(const struct inquiry *inquiry);
/* The first changed request of that weight, or NULL. */
const cJSON *inquiry_request(const struct inquiry *inquiry, const char *weight);
/* The words by which the failed command names its target, and its `within:`; or "". */
const char *inquiry_target_words(const struct inquiry *inquiry);
const char *inquiry_scope_words(const struct inquiry *inquiry);

/* These two return whether they explain the failure, so that nothing else need be weighed. */
bool weigh_surroundings(struct inquiry *inquiry);
bool weigh_new_demands(struct inquiry *inquiry);

/* Returns whether the target names something that the test made, and the page lacks it. */
bool weigh_lost_record(struct inquiry *inquiry);
void weigh_missing_target(struct inquiry *inquiry);
void weigh_ambiguous_target(struct inquiry *inquiry);
void weigh_stuck_control(struct inquiry *inquiry);
void weigh_other_page(struct inquiry *inquiry);
void weigh_fallen_check(struct inquiry *inquiry);
void weigh_check(struct inquiry *inquiry);
/* Comes last: what else has been found decides whether an error bears on the failure. */
void weigh_breakage(struct inquiry *inquiry);
