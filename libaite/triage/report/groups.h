/* A report's failures, grouped by cause: the largest group first. */
#pragma once

#include "triage/report/report.h"

struct grouped_failure {
	size_t entry;
	char *cause;
	char *heading; /* the cause if others share it, else the kind of failure */
	int peers;     /* under the same heading, this one included */
};

struct groups {
	struct grouped_failure *failures;
	size_t count;
};

void groups_make(const struct report *report, struct groups *groups);
void groups_release(struct groups *groups);
