#include "run/settling/page_time.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/witness.h"
#include "browser/workers.h"
#include "run/settling/survey.h"
#include "run/visitors/visitor.h"

enum {
	/* A day of a countdown's ticks takes some seconds. */
	JUMP_MS = 60000
};

static bool is_real(const struct execution *x)
{
	return !x->settling.clock_offset && !x->settling.jumped;
}

static void keep_at(const struct execution *x, struct browser *browser, double jumped)
{
	AUTO_JSON cJSON *question =
		json_build("{ask:'begin', offset:%l, jumped:%f}", x->settling.clock_offset, jumped);

	browser->can->keep_time(browser, question);
}

void page_time_keep(const struct execution *x, struct browser *browser)
{
	if (!is_real(x))
		keep_at(x, browser, x->settling.jumped);
}

void page_time_end(const struct execution *x, struct browser *browser)
{
	if (x->settling.moved_time || !is_real(x))
		browser->can->keep_time(browser, NULL);
}

/* A timer that the jump fires may open a page, so pages to come are told first. */
static void announce(struct execution *x, double jumped)
{
	const struct browser *told = NULL;

	x->settling.moved_time = true;
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		if (visitor->browser != told)
			keep_at(x, visitor->browser, jumped);
		told = visitor->browser;
	}
}

static enum call_end jump_in_tab(struct execution *x, struct browser *browser, struct tab *tab,
				 void *question)
{
	AUTO_FREE char *script = witness_awaiting(question);
	AUTO_JSON cJSON *answers = NULL;
	enum call_end end = ANSWERED;

	if (browser->workers && x->journal.ledger.follows_workers)
		end = workers_evaluate(browser, tab, script, clock_ms() + x->timeout, &answers);
	for (struct frame *frame = browser->frames; frame && !end; frame = frame->next) {
		if (frame->tab == tab && !frame->gone && frame->agent)
			end = agent_ask(browser, frame, json_copy(question), clock_ms() + JUMP_MS,
					NULL);
		end = end == GONE ? ANSWERED : end;
	}
	return end;
}

enum call_end page_time_jump(struct execution *x, double ms)
{
	struct settling *state = &x->settling;
	AUTO_JSON cJSON *question =
		json_build("{ask:'clock', ms:%f, to:%f}", ms, state->jumped + ms);

	state->jumped += ms;
	announce(x, state->jumped);
	return survey_each_tab(x, jump_in_tab, question);
}

static void note_skipped(struct execution *x, double ms)
{
	x->settling.jumped += ms;
	ledger_time_skipped(&x->journal.ledger, ms);
}

/* One frame goes from timer to timer by itself, and takes its kindred along. */
static double skip_alone(struct execution *x, const struct look *look, struct jump jump)
{
	struct settling *state = &x->settling;
	struct surveyed place = state->survey.places.items[jump.place];
	AUTO_JSON cJSON *reply = NULL;

	announce(x, state->jumped + jump.ms);
	enum call_end end =
		agent_ask(place.browser, place.frame,
			  json_build("{ask:'skip', ms:%f, since:%d, loop:%l, serial:%d}", jump.ms,
				     place.beginnings, jump.loop, look->serial),
			  clock_ms() + JUMP_MS, &reply);
	double ms = end == ANSWERED ? json_number(reply, "by", 0) : jump.ms;
	note_skipped(x, ms);
	if (ms < jump.ms - 1)
		announce(x, state->jumped);
	return ms;
}

/* Several go one step together, and the one in which something falls due goes last. */
static double skip_together(struct execution *x, const struct look *look, struct jump jump)
{
	if (jump.first < horizon_of(HORIZON_SHORTEST_JUMP, MOMENT_ACTION, 0))
		return 0;
	note_skipped(x, jump.first);
	announce(x, x->settling.jumped);
	survey_take_ending_with(x, look, x->settling.survey.places.items[jump.place].frame);
	return jump.first;
}

/* A page that is kept open is watched by somebody, whose time is real. */
static bool runs_in_real_time(const struct execution *x)
{
	return settings_flag(x->settings, SETTING_REAL_TIME) ||
	       settings_flag(x->settings, SETTING_RESUME);
}

/* Visitors with cookies of their own meet only at the server, and a request ends a jump. */
static bool are_apart(const struct surveyed *a, const struct surveyed *b)
{
	return a->browser != b->browser || !text_equals(a->tab->context, b->tab->context);
}

/* Whether every place that it could set to work is one that it keeps in step. */
static bool can_lead(const struct survey *survey, const struct surveyed *leader)
{
	LIST_EACH (place, survey->places) {
		if (!are_apart(place, leader) && (!place->is_kindred || place->tab != leader->tab))
			return false;
	}
	return true;
}

double page_time_skip(struct execution *x, const struct look *look, struct jump jump)
{
	const struct survey *survey = &x->settling.survey;

	if (jump.ms <= 0 || survey->partial || runs_in_real_time(x))
		return 0;
	double worth_it = jump.first + horizon_of(HORIZON_SHORTEST_JUMP, MOMENT_ACTION, 0);
	if (!can_lead(survey, &survey->places.items[jump.place]) ||
	    jump.alone < MIN(jump.ms, worth_it))
		return skip_together(x, look, jump);
	jump.ms = jump.alone;
	return skip_alone(x, look, jump);
}
