/* The visitor's device, theme, locale, zone, clock, place and permissions. */
#pragma once

#include "run/execution.h"

/* Before a tab is sized: the screen. */
void surroundings_size(const struct execution *x, struct browser *browser);
/* Before a visitor's first page: all the rest. */
int surroundings_apply(struct execution *x, const struct visitor *visitor);
