/* Looks for many texts at once, at a cost that does not grow with their number. */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct finder {
	struct buf nodes;
};

void finder_add(struct finder *finder, const char *sought);
bool finder_is_empty(const struct finder *finder);
/* The length of the longest sought text that `text` starts with, or 0. */
size_t finder_match(const struct finder *finder, const char *text);
void finder_release(struct finder *finder);
