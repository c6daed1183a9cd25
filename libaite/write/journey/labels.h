/* The words with which people divide a test case: "Steps:", "Expected result:", "Priority:". */
#pragma once

#include "core/base/base.h"

enum part {
	PART_UNNAMED,
	PART_STEPS,
	PART_GIVEN,
	PART_EXPECTS,
	PART_NOTE,
	PART_TITLE,
};

/* The part that a heading or a table's column names. */
enum part label_part(const char *words);
/* The part that a line's "Label:" names. Unless that is none, *rest is what follows the label. */
enum part label_read(const char *line, const char **rest);
/* A sentence's `role` in this part: "given", "expects" or "does". */
const char *label_role(enum part part);
