/* Running x->written, from expanding its variables to recording how it ended. */
#pragma once

#include "run/execution.h"

int command_run(struct execution *x);
