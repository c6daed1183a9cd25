/* Judging one sentence's step, with every objection to it at once. */
#pragma once

#include "write/author/talk.h"

/*
 * Judges the step as it would be with its `proposed` commands, after the commands `before` it.
 * Adds a sentence to `objections` for each fault. Returns how many of those commands, from the
 * first, may run all the same.
 */
int objections_to_step(struct talk *talk, const cJSON *before, const cJSON *step,
		       cJSON *objections);
/* Whether the command enters something in a field that finds or filters what a page lists. */
bool command_searches(const cJSON *command);
