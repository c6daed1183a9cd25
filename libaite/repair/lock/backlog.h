/*
 * What green results have learned, on its way into their locks. A write costs as much as the whole
 * lock, so a script's is written after its 1st, 2nd, 4th, 8th… result, and when the run ends.
 */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct backlog {
	cJSON *scripts; /* {count, waiting} by script */
};

int backlog_add(struct backlog *backlog, const cJSON *result, struct error *err);
/* Writes the lock of one script and forgets the script. Returns 1, -1, or 0 when none is left. */
int backlog_write_next(struct backlog *backlog, struct error *err);
