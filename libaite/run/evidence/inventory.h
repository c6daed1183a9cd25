/* Under --inventory: the pages, controls and writes that a test meets, as its result's `met`. */
#pragma once

#include "run/execution.h"

/* Notes the page as the running command meets it. `element` is what that is about, or NULL. */
void inventory_take(struct execution *x, const struct element *element);
/* Notes the page that the test leaves behind. */
void inventory_take_end(struct execution *x);
/* Call it when the result's commands have their effects. */
void inventory_finish(struct execution *x);
