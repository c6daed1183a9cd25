/* Finding a command, and the page that it met, in a result or in its last-green evidence. */
#pragma once

#include "core/base/base.h"

/* Both count from 1. Step 0 is the start, and step -1 is nowhere. */
struct spot {
	int step;
	int position;
};

/* Of an entry of the evidence, such as a request. */
struct spot spot_of_entry(const cJSON *entry);
bool spot_precedes(struct spot a, struct spot b);
struct spot spot_of_failure(const cJSON *result);
/* The last command before `spot` that acted; the start if none did. */
struct spot spot_of_last_action(const cJSON *result, struct spot spot);
/* Where green has the command that the result has at `spot`. */
struct spot spot_in_green(const cJSON *green, const cJSON *result, struct spot spot);
const cJSON *spot_command(const cJSON *trace, struct spot spot);
/* Whether the failed command had acted, and then failed for what it caused. */
bool failure_is_of_effects(const cJSON *failure);

/* A command's page leaves out what had not changed. This is the one that has it all, or NULL. */
const cJSON *moment_at(const cJSON *trace, struct spot spot);
/* The page at the failure, or NULL. */
const cJSON *moment_of_failure(const cJSON *result);
/* The spot in green whose moment corresponds to the failure's. */
struct spot spot_to_compare(const cJSON *green, const cJSON *result);
/* Green's page there; for evidence with no moments, the likelier end of the step. May be NULL. */
const cJSON *moment_to_compare(const cJSON *green, const cJSON *result);
