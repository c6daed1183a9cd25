/* The terminal summary. Page text never reaches the terminal as control characters. */
#pragma once

#include "triage/report/report.h"

/* Set `colour` and zero the rest. */
struct summary {
	bool colour;
	struct buf failed; /* one line for each of the first failures, to repeat at the end */
	int failed_count;
};

/* Whether fd is a terminal that wants colour: NO_COLOR and TERM=dumb say no. */
bool summary_wants_colour(int fd);
/* These append to out. */
void summary_result(struct summary *summary, const cJSON *result, struct buf *out);
void summary_end(const struct summary *summary, const struct report *report, bool written,
		 struct buf *out);
void summary_release(struct summary *summary);
