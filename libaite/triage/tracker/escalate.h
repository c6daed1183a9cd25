/* Failures that last: holding them back for a time, and handing them to the user's command. */
#pragma once

#include "core/base/base.h"

struct escalation {
	const char *results; /* RESULTS/.failing/ID.json says since when a test has been failing */
	int64_t wait_ms;
	const char *command; /* for the shell; may be NULL */
};

/* Marks a failure `held` until it has lasted the wait, and after that gives it to the command. */
int escalate(const struct escalation *escalation, cJSON *result, struct error *err);
