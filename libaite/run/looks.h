/* `verify looks:"…"`: a vision model answers a question about the page. */
#pragma once

#include "run/execution.h"

/* Asks once, of a page that has had time to settle, and notes the model's reason. */
int looks_verify(struct execution *x, bool negated);
