/*
 * What commands ask first, so that it can be asked ahead (see browser/foresight.h). Nothing is
 * decided here: a command asks as it always does, and may find its answer already there.
 */
#pragma once

#include "run/execution.h"

/* Readies a look for the target of an action or a capture, and returns what to ask ahead with it.
 */
cJSON *ahead_of_action(const struct execution *x, const cJSON *command, struct look *look);
/* The same for a check. */
cJSON *ahead_of_check(const struct execution *x, const cJSON *command, struct look *look);
/* What a check of these conditions asks about its element. */
cJSON *reading_question(const cJSON *conditions);

/* Adds to a question's `ahead` the search that this command, as written, will begin with. */
void ahead_add_command(struct execution *x, const cJSON *written, cJSON *question);
