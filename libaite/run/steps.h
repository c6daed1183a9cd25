/* A test's course: its header, its steps up to the first failure, and `finally`. */
#pragma once

#include "run/execution.h"

/* x->written is the command that stands for `start`. Leaves the first failure in x->failure. */
void steps_run(struct execution *x);
