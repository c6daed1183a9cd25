#include "ledger/origins.h"

#include <math.h>

int action_at(const struct ledger *ledger, double at)
{
	int action = ledger->actions.count;

	while (action > 0 && ledger->actions.items[action - 1].began > at)
		action--;
	return action;
}

/* Two places agree on the millisecond, and no further. */
const struct letter *letter_before(const struct ledger *ledger, const char *route, double at)
{
	for (int i = ledger->letters.count - 1; i >= 0; i--) {
		const struct letter *letter = &ledger->letters.items[i];

		if (floor(letter->at) <= at && text_equals(letter->route, route))
			return letter;
	}
	return NULL;
}

/* A page's load goes on beside later actions, and says nothing of what they set off. */
static bool is_likely_cause(const struct ledger *ledger, const struct letter *run, int action)
{
	if (!run || run->origin.action == NO_ACTION || run->origin.looping)
		return false;
	return action_at(ledger, run->at) == action &&
	       (!run->origin.of_load || run->origin.action == action);
}

/* It follows from what ran last, or else from the latest action. */
static struct origin likely_origin(const struct ledger *ledger, double at)
{
	const struct letter *run = letter_before(ledger, "", at);
	int action = action_at(ledger, at);
	struct origin origin = {.action = action, .of_load = action == 0};

	if (is_likely_cause(ledger, run, action)) {
		origin = run->origin;
		origin.reach += fmax(at - run->at, 0);
	} else if (action > 0) {
		origin.reach = fmax(at - ledger->actions.items[action - 1].ended, 0);
	}
	origin.traced = false;
	return origin;
}

/* A worker that cannot be followed is taken to answer what it was last sent. */
static struct origin origin_of_message(const struct ledger *ledger, const struct cause *cause)
{
	bool is_unseen = !ledger->follows_workers && text_equals(cause->route, ROUTE_FROM_WORKER);
	const struct letter *letter =
		letter_before(ledger, is_unseen ? ROUTE_TO_WORKER : cause->route, cause->at);

	if (!letter && is_unseen)
		letter = letter_before(ledger, ROUTE_BIRTH, cause->at);
	if (!letter)
		return likely_origin(ledger, cause->at);
	struct origin origin = letter->origin;
	origin.reach += fmax(cause->at - letter->at, 0);
	return origin;
}

static struct origin origin_of_root(const struct ledger *ledger, const struct cause *cause)
{
	int action = action_at(ledger, cause->at);

	if (cause->root == ROOT_MESSAGE)
		return origin_of_message(ledger, cause);
	if (cause->root == ROOT_UNKNOWN)
		return likely_origin(ledger, cause->at);
	return (struct origin){.action = action,
			       .of_load = cause->root == ROOT_LOAD || action == 0,
			       .traced = true};
}

struct origin origin_of(const struct ledger *ledger, const struct cause *cause)
{
	struct origin origin = origin_of_root(ledger, cause);

	origin.reach += cause->reach;
	origin.looping |= cause->loop != 0;
	origin.polls |= cause->polls;
	origin.write = cause->write ? cause->write : origin.write;
	/* What it replaced was still open when its action began, so nothing was waiting for that.
	 */
	if (cause->heir_of && action_at(ledger, cause->heir_of) < origin.action)
		origin.action = NO_ACTION;
	return origin;
}

bool origin_is_background(const struct ledger *ledger, const struct origin *origin)
{
	if (origin->action < ledger->excused)
		return true;
	return origin->looping && (origin->reach > ledger->far ||
				   (origin->of_load && origin->action < ledger->actions.count));
}

bool loop_is_alive(const struct ledger *ledger, int64_t loop)
{
	for (int i = 0; loop && i < ledger->works.count; i++) {
		if (ledger->works.items[i].cause.loop == loop)
			return true;
	}
	return false;
}
