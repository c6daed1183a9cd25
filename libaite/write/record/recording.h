/* What a person did, as the commands that a person would have written. */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct recording {
	cJSON *entries; /* [{command, element?, notes?, check?, starts_step?}] */
	bool step_ended;
};

/* Takes a command that acts on no element. */
void recording_add(struct recording *recording, cJSON *command);
/*
 * Adds one of the agent's actions, in place of the earlier ones that it sums up. `proved` is from
 * target_prove(), or NULL for an action with no element.
 */
void recording_add_action(struct recording *recording, const cJSON *action, const cJSON *proved);
/* Puts a check of these words after the last action, in place of any earlier suggestion. */
void recording_suggest(struct recording *recording, const char *words);
/* Announces a dialog on the last command. `answer` may be NULL. */
void recording_add_dialog(struct recording *recording, bool accepted, const char *answer);

void recording_print_entry(struct buf *script, const cJSON *entry);
/* `session` may be NULL. */
char *recording_script(const struct recording *recording, const char *name, const char *start,
		       const char *session);
