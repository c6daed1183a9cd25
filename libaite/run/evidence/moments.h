/* The page as each command met it, for the timeline and for comparing a failure with a green run.
 */
#pragma once

#include "run/execution.h"

/* Asks for the running command's, once, and does not wait. `element` may be NULL. */
void moment_take(struct execution *x, const struct element *element);
/* Gives x->failure its `page`. */
void moment_take_failure(struct execution *x);
/* A test that ends on an action is being written: its last `page` gains what could be aimed at. */
void moment_take_end(struct execution *x, cJSON *page);
/* Puts each moment that has arrived into its command's `page`. */
void moments_finish(struct execution *x);
