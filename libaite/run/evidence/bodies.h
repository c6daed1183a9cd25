/* What the pages' calls sent and were answered, for the timeline. */
#pragma once

#include "run/execution.h"

/* Reads the latest answers, while the browser still has them. */
void bodies_read(struct execution *x);
/* Gives a failed or traced test's result its `bodies`, which are masked and cut with it. */
void bodies_finish(struct execution *x);
