/*
 * Effect gates. An action's gate stays open through the checks after it, so that they can see the
 * page at work, and closes before anything else acts. Each function does nothing with locks off.
 */
#pragma once

#include "run/execution.h"

/* Around every command. One that has a target closes the gate itself, once that is found. */
int gate_before_command(struct execution *x);
void gate_after_command(struct execution *x);

/* Waits for what the last action still owes. Returns 1 if that took time, 0, or -1. */
int gate_close(struct execution *x);
/* After the last command: closes the gate, and learns every action's effects. */
int gates_finish(struct execution *x);
/* After a failure: if a gate is its cause, sets x->blamed. True if that gate was still open. */
bool gates_blame(struct execution *x);
