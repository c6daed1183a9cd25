/* The page as each command met it, for the timeline and for comparing a failure with a green run.
 */
#pragma once

#include "run/execution.h"

/* Asks for the running command's, once, and does not wait. `element` may be NULL. */
void moment_take(struct execution *x, const struct element *element);
/* Gives x->failure its `page`. */
void moment_take_failure(struct execution *x);
/* Puts each moment that has arrived into its command's `page`. */
void moments_finish(struct execution *x);
