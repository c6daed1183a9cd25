/* What `count:` asks for: 3, >2, >=2, <5 or <=5. */
#pragma once

#include "core/base/base.h"

enum {
	BOUND_NONE = 1000000000 /* as `most` */
};

struct bound {
	long least;
	long most;
};

bool bound_parse(const char *text, struct bound *bound);
