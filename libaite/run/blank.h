/* Variables with no value to give: text~:"" would match anything, and text:"" nothing. */
#pragma once

#include "run/execution.h"

/* Fails if expanding left the running command's target or subject with nothing to look for. */
int fail_on_blanks(struct execution *x);
/* Before a test does anything: fails at the first command that needs what the environment lacks. */
int fail_on_unset_environment(struct execution *x);
