/* The X,Y of `at:` and `by:`. */
#pragma once

#include "core/base/base.h"

enum offset_kind {
	OFFSET_ON_TARGET, /* pixels or percentages from a target's corner */
	OFFSET_MOVE,      /* pixels, either way */
};

struct offset {
	double x;
	double y;
};

int offset_parse(const char *text, enum offset_kind kind, struct offset *offset, struct error *err);
