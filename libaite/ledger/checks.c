#include "ledger/checks.h"

#include <ctype.h>

#include "ledger/origins.h"

int ledger_check_passed(struct ledger *ledger, const struct claim *claim)
{
	struct claim *kept = LIST_ADD(ledger->claims);

	*kept = *claim;
	kept->action = ledger->actions.count;
	return ledger->claims.count - 1;
}

/* Whether it is a round shows only afterwards: the last tick of a countdown may send a write. */
static struct origin origin_of_write(const struct ledger *ledger, const struct write *write)
{
	struct cause cause = write->cause;

	cause.loop = ledger_write_polls(ledger, write) ? cause.loop : 0;
	return origin_of(ledger, &cause);
}

bool ledger_write_polls(const struct ledger *ledger, const struct write *write)
{
	return write->polled || loop_is_alive(ledger, write->cause.loop);
}

int ledger_action_of(const struct ledger *ledger, const struct write *write)
{
	struct origin origin = origin_of_write(ledger, write);

	return origin_is_background(ledger, &origin) ? NO_ACTION : origin.action;
}

/* A page may draw all its changes in one loop, so what such a loop brings is the latest action's.
 */
static int bringer_of(const struct ledger *ledger, const struct change *change)
{
	struct origin origin = origin_of(ledger, &change->cause);

	if (!change->at)
		return NO_ACTION;
	return origin_is_background(ledger, &origin) ? action_at(ledger, change->at)
						     : origin.action;
}

static bool is_lenient(const struct ledger *ledger, int action)
{
	return action > 0 && ledger->actions.items[action - 1].lenient;
}

static bool later_action_wrote(const struct ledger *ledger, double passed, double by)
{
	int action = action_at(ledger, passed);

	if (ledger->outside_write_at > passed && ledger->outside_write_at <= by)
		return true;
	for (int i = ledger->writes.count - 1; i >= 0 && ledger->writes.items[i].began > passed;
	     i--) {
		const struct write *write = &ledger->writes.items[i];

		if (write->began <= by && ledger_action_of(ledger, write) > action)
			return true;
	}
	return false;
}

/* Once the script has gone on, what an earlier action's work reads may be a later one's doing. */
int ledger_blame(const struct ledger *ledger, double passed, const struct change *change)
{
	struct origin origin = origin_of(ledger, &change->cause);
	int action = action_at(ledger, passed);
	bool is_relayed = change->cause.asked || !origin.traced || origin.looping ||
			  change->cause.root == ROOT_MESSAGE;
	const struct write *write = ledger_write(ledger, origin.write);

	if (origin_is_background(ledger, &origin) || origin.action > action)
		return NO_ACTION;
	if (origin.looping && action_at(ledger, change->at) > action)
		return NO_ACTION;
	if (is_relayed && !(write && write->state == WRITE_REFUSED) &&
	    later_action_wrote(ledger, passed, change->at))
		return NO_ACTION;
	return origin.action;
}

static bool follows_answer(const struct claim *claim, const struct write *write)
{
	return claim->change.at >= write->ended;
}

static bool has_successor(const struct ledger *ledger, const struct claim *claim,
			  const struct write *write)
{
	LIST_EACH (later, ledger->claims) {
		if (later > claim && follows_answer(later, write) &&
		    (later->news || (later->element && later->element == claim->element)) &&
		    bringer_of(ledger, &later->change) == ledger_action_of(ledger, write))
			return true;
	}
	return false;
}

static bool was_meant_to_pass(const struct ledger *ledger, const struct claim *claim,
			      const struct fate *fate, const struct write *write)
{
	bool left_by_timer = !fate->replaced && fate->by.cause.timed;
	bool went_back = fate->as_it_was && !claim->entered && write->state != WRITE_REFUSED;

	return claim->busy || left_by_timer || went_back || has_successor(ledger, claim, write);
}

enum ruling ledger_ruling(const struct ledger *ledger, int check, const struct fate *fate)
{
	const struct claim *claim = &ledger->claims.items[check];
	int undoer = ledger_blame(ledger, claim->passed, &fate->by);
	int bringer = bringer_of(ledger, &claim->thing);
	const struct write *write = ledger_write(ledger, origin_of(ledger, &fate->by.cause).write);

	if (undoer == NO_ACTION)
		return RULING_STANDS;
	if (undoer > bringer || ((claim->redrawn || claim->field) && undoer == claim->action))
		return RULING_OLDER;
	if (!write || follows_answer(claim, write) || was_meant_to_pass(ledger, claim, fate, write))
		return RULING_STANDS;
	return RULING_REPLACED;
}

static bool came_after_an_answer(const struct ledger *ledger, const struct change *change,
				 int action)
{
	LIST_EACH (write, ledger->writes) {
		if (write->state == WRITE_DONE && write->ended <= change->at && !write->unawaited &&
		    ledger_action_of(ledger, write) == action)
			return true;
	}
	return change->cause.asked;
}

/* Whether the change stands or falls with it. One that the page does not heed may be a counter. */
static bool is_behind(const struct ledger *ledger, const struct write *write,
		      const struct change *change)
{
	if (write->ignored)
		return false;
	if (write->claimed || write->local || write->looked)
		return true;
	return write->own_site && !write->beacon && !ledger_write_polls(ledger, write) &&
	       !came_after_an_answer(ledger, change, ledger_action_of(ledger, write));
}

/* Their queries aside; and with `loosely`, their numbers too. */
static bool same_address(const char *a, const char *b, bool loosely)
{
	for (; *a && *a != '?' && *a == *b; a++, b++) {
		if (!loosely)
			continue;
		while (isdigit((unsigned char)a[1]))
			a++;
		while (isdigit((unsigned char)b[1]))
			b++;
	}
	return (!*a || *a == '?') && (!*b || *b == '?');
}

static bool follows_from(const struct ledger *ledger, const struct write *later,
			 const struct write *write)
{
	while (later > write)
		later = ledger_write(ledger, origin_of(ledger, &later->cause).write);
	return later == write;
}

/* The next record of a list does not stand in for this one, and nor does an unheeded report. */
static bool makes_good(const struct ledger *ledger, const struct write *later,
		       const struct write *write)
{
	if (later->state != WRITE_DONE || later->began < write->ended)
		return false;
	if (same_address(later->words, write->words, false))
		return ledger_action_of(ledger, later) <= ledger_action_of(ledger, write) ||
		       later->body == write->body;
	return !same_address(later->words, write->words, true) &&
	       (later->looked || (later->body && later->body == write->body)) &&
	       follows_from(ledger, later, write);
}

static bool is_made_good(const struct ledger *ledger, const struct write *write)
{
	LIST_EACH (later, ledger->writes) {
		if (later > write && makes_good(ledger, later, write))
			return true;
	}
	return false;
}

/* The script tests the refusal if it checks what the page says to it. */
static bool is_meant(const struct ledger *ledger, const struct claim *claim,
		     const struct write *write, bool withdrawn)
{
	LIST_EACH (other, ledger->claims) {
		if (!follows_answer(other, write) ||
		    bringer_of(ledger, &other->change) != ledger_action_of(ledger, write))
			continue;
		if (write->mocked || write->offline ||
		    (other->news && (other < claim || withdrawn)))
			return true;
	}
	return false;
}

/* What a page shows as it loads, or while the script keeps it offline, promises no write. */
static bool fells(const struct ledger *ledger, const struct claim *claim, const struct write *write,
		  bool withdrawn)
{
	if (!withdrawn && (write->offline || origin_of_write(ledger, write).of_load))
		return false;
	return is_behind(ledger, write, &claim->change) && !is_made_good(ledger, write) &&
	       !is_meant(ledger, claim, write, withdrawn);
}

const struct write *ledger_refusal(const struct ledger *ledger, int check, bool withdrawn)
{
	const struct claim *claim = &ledger->claims.items[check];
	int action = bringer_of(ledger, &claim->change);

	if (action == NO_ACTION || is_lenient(ledger, action))
		return NULL;
	LIST_EACH (write, ledger->writes) {
		if (write->state == WRITE_REFUSED && !follows_answer(claim, write) &&
		    ledger_action_of(ledger, write) == action &&
		    fells(ledger, claim, write, withdrawn))
			return write;
	}
	return NULL;
}

/* With no check to go by, it is judged as if one had passed at once. */
static bool is_behind_a_check(const struct ledger *ledger, const struct write *write, int action)
{
	bool has_check = false;

	LIST_EACH (claim, ledger->claims) {
		if (bringer_of(ledger, &claim->change) != action)
			continue;
		if (is_behind(ledger, write, &claim->change))
			return true;
		has_check = true;
	}
	return !has_check && is_behind(ledger, write, &(struct change){0});
}

static bool must_be_answered(const struct ledger *ledger, const struct work *work,
			     const struct write *write)
{
	int action = ledger_action_of(ledger, write);

	if (action == NO_ACTION || is_lenient(ledger, action) || write->ignored ||
	    origin_of_write(ledger, write).of_load ||
	    (ledger_write_polls(ledger, write) && work->unawaited))
		return false;
	return (!work->unawaited && write->own_site) || is_behind_a_check(ledger, write, action);
}

const struct write *ledger_unanswered(const struct ledger *ledger)
{
	for (int i = 0; i < ledger->works.count; i++) {
		const struct work *work = &ledger->works.items[i];
		const struct write *write = ledger_write(ledger, work->id);

		if (write && write->state == WRITE_OPEN && work->kind == WORK_REQUEST &&
		    must_be_answered(ledger, work, write))
			return write;
	}
	return NULL;
}

bool ledger_has_good_write(const struct ledger *ledger, int action)
{
	LIST_EACH (write, ledger->writes) {
		if (write->state == WRITE_DONE && ledger_action_of(ledger, write) == action &&
		    is_behind(ledger, write, &(struct change){0}))
			return true;
	}
	return false;
}
