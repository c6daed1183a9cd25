/*
 * A `verifyNot` or a `count:0` is watched from the action before it until that action's work is
 * over, so that what comes for a moment, or after the check, is seen too.
 */
#pragma once

#include "run/wait.h"

/* Whether the command says that its target is not there. */
bool vigil_suits(const cJSON *command);
/* Just before an action: begins those of the checks that follow it. */
void vigils_begin(struct execution *x);
/* For the running check: FAILED if the last action's work has brought its target up. */
enum attempt vigil_attempt(struct execution *x, const struct look *look, enum attempt outcome);
/* It has passed, so nothing may come now. Returns the key, and what took the target away, if any.
 */
int vigil_pass(struct execution *x, struct change *went);
/* The first coming after `since` that work of the action by then is to blame for; or NULL. */
const cJSON *vigil_breach(const struct execution *x, int key, double since);
void vigil_end(struct execution *x, int key);
