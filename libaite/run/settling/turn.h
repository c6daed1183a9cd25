/* A command's turn: it comes once earlier actions' work allows, and no check that is owed has
 * fallen. */
#pragma once

#include "run/wait.h"

/* Once the test has a browser, and again after commands that were no part of it. */
int turns_begin(struct execution *x);
void turns_release(struct execution *x);
/* After a failure: nothing that is left open is held against `finally`. */
void turns_forget(struct execution *x);

/* Around every command. The first waits, unless the command has a target or only watches. */
int turn_begin(struct execution *x);
void turn_end(struct execution *x);
/* Before a command touches its target. AGAIN if time has passed, so that it is found anew. */
enum attempt turn_await_for(struct execution *x, const struct look *look,
			    const struct element *element);
/* Before a check of what is stored or drawn, which has no passing states. */
int turn_await_outcome(struct execution *x);
/* The running command is about to act. */
void turn_act(struct execution *x);
/* Before a pause: waits as an action would, and reviews what is owed. */
int turn_rest(struct execution *x);
/* After the last command. */
int turn_finish(struct execution *x);
