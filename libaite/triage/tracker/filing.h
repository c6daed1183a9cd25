/* Bringing one ticket's issue into line with its results. */
#pragma once

#include "triage/tracker/tracker.h"

struct filing {
	struct tracker *tracker;
	const char *results; /* the results folder, where pictures are looked for */
	const char *run_url;
	bool upload;
	bool dry_run;
	bool may_close; /* not on the word of a broken stream */
};

/*
 * `issue` is NULL when the ticket has none. Sets `action` in `record`, with the issue's `number`
 * and `url`; it sets none when there is nothing to say, as for a script that keeps passing.
 */
int filing_apply(const struct filing *filing, const cJSON *ticket, const cJSON *issue,
		 cJSON *record, struct error *err);
