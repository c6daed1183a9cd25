/* A test's course: its header, its steps up to the first failure, and `finally`. */
#pragma once

#include "run/execution.h"

/* x->written is the command that stands for `start`. Leaves the first failure in x->failure. */
void steps_run(struct execution *x);

/* The parts of that course, for stage.conduct, which calls command_run() between them. */
int steps_begin(struct execution *x);
/* Before a pause: judges what the last action has done so far. */
int steps_rest(struct execution *x);
/* Before `finally`, and at the very end. */
int steps_conclude(struct execution *x, bool is_last);
/*
 * Makes an earlier command the failing one, if it is the cause. True if those after it only
 * watched, or never began.
 */
bool steps_blame(struct execution *x);
/* Nothing that was left open, or went wrong, is held against the commands that come next. */
void steps_forgive(struct execution *x);
