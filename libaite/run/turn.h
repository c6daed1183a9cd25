/* A command's turn: it comes once the action before it is over, and all that depends on it. */
#pragma once

#include "run/work.h"

/* Before a command that has no target, and does more than watch. */
int turn_await(struct execution *x);
/* Before a command touches its target. AGAIN if time has passed, so that it is found anew. */
enum attempt turn_await_for(struct execution *x, const struct look *look,
			    const struct element *element);
/* After the last command. */
int turn_finish(struct execution *x);
/* How many matches the running check's target had before the last action, or -1 if unknown. */
int turn_matches_before(const struct execution *x);
