/* What the makers of mends share. */
#pragma once

#include "triage/verdict/scene.h"

#define OPENS_THE_TARGET "Open what now holds the target"

struct drafting {
	const cJSON *result;
	const cJSON *failure;
	const cJSON *command;
	struct scene scene;
	cJSON *mends;
};

/* The mend, which the drafting keeps; or NULL if it is no change, or one too many. */
cJSON *drafting_offer(const struct drafting *drafting, const char *about, const char *now);
/* The same, for a command that goes before the failed one. */
cJSON *drafting_offer_before(const struct drafting *drafting, const char *about, const char *added);
/* The same, for one that goes before the command at that spot. */
cJSON *drafting_offer_at(const struct drafting *drafting, struct spot spot, const char *about,
			 const char *added);

/* filling.c. Returns whether the form wants a field, which no new wording of a check would mend. */
bool draft_filling(const struct drafting *drafting);
/* new_words.c */
void draft_new_words(struct drafting *drafting);
/* openers.c */
void draft_openers(struct drafting *drafting);
