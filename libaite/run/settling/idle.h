/* Between a command's attempts. */
#pragma once

#include "run/execution.h"

/*
 * For a command that waits for the page to change: notes what is under way, and skips the time up
 * to the next timer, which is then taken from the command's. True if it should look again at once.
 */
bool idle_skip(struct execution *x, const struct look *look);
/* Whether nothing is left, even in the background, that could change the page before the deadline.
 */
bool idle_is_final(struct execution *x, const struct look *look);
