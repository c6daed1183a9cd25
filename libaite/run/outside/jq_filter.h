/* Private to this folder: libjq itself, which can abort or hang, so only a child calls this. */
#pragma once

#include "core/base/base.h"

/* Also the child's exit codes. */
enum filter_outcome {
	FILTER_VALUE = 70,
	FILTER_NO_VALUE, /* the text says what there was instead */
	FILTER_MALFORMED,
};

enum filter_outcome jq_filter_run(const char *filter, const struct buf *body, struct buf *text);
