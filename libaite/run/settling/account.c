#include "run/settling/account.h"

#include <math.h>

#include "core/base/text_set.h"

enum {
	MOST_WAITS = 20
};

/* These are over within a frame, and are no news. */
static bool is_slight(const struct work *work)
{
	return work->kind == WORK_LAYOUT || work->kind == WORK_PAINT || work->kind == WORK_TASK ||
	       work->kind == WORK_SCRIPT || (work->kind == WORK_FRAME && !work->cause.loop);
}

static cJSON *wait_named(cJSON *entry, const char *words)
{
	cJSON *last = NULL;

	JSON_EACH (wait, json_get(entry, "waited")) {
		if (json_is(wait, "for", words))
			return wait;
		last = wait;
	}
	if (cJSON_GetArraySize(json_get(entry, "waited")) == MOST_WAITS)
		return last;
	cJSON *wait = json_build("{for:%s, ms:0}", words);
	json_append(entry, "waited", wait);
	return wait;
}

void account_waiting_for(struct execution *x, const struct work *work)
{
	struct settling *state = &x->settling;
	double skipped = round(x->journal.ledger.skipped - state->skipped_since);

	if (state->waiting_for && x->entry) {
		cJSON *wait = wait_named(x->entry, state->waiting_for);
		double ms = (double)(clock_ms() - state->waiting_since);

		json_set_number(wait, "ms", json_number(wait, "ms", 0) + ms);
		if (skipped > 0)
			json_set_number(wait, "skipped", json_number(wait, "skipped", 0) + skipped);
	}
	replace_string(&state->waiting_for, work && !is_slight(work) ? work->words : NULL);
	state->waiting_since = clock_ms();
	state->skipped_since = x->journal.ledger.skipped;
}

void account_overdue(struct execution *x, const struct asking *asking)
{
	const struct ledger *ledger = &x->journal.ledger;

	for (int i = 0; i < ledger->works.count; i++) {
		const struct work *work = &ledger->works.items[i];

		if (work_is_overdue(ledger, asking, work) &&
		    text_set_add(&x->settling.overdue, work->words))
			command_note(
				x,
				"went on without waiting longer for %s (if it never ends, name "
				"it with --background)",
				work->words);
	}
}
