/* A variable that came out empty: text~:"" would match anything, and text:"" nothing. */
#pragma once

#include "run/execution.h"

/* Fails if expanding left the running command's target or subject with nothing to look for. */
int fail_on_blanks(struct execution *x);
