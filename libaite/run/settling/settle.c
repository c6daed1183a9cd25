#include "run/settling/settle.h"

#include <sys/param.h>

#include "browser/tabs.h"
#include "core/base/url.h"
#include "run/failure.h"
#include "run/settling/account.h"
#include "run/settling/page_time.h"
#include "run/settling/survey.h"
#include "run/visitors/visitor.h"

enum {
	/* The end of a busy state, or of a horizon, comes with no notice. */
	RECHECK_MS = 25,
	/* For the look that follows the end of the work. */
	GRACE_MS = 500,
};

/* Each kind of work has its horizon, but a page may go on from one to the next for ever. */
static bool has_run_out(struct execution *x, const struct work *holdup)
{
	struct settling *state = &x->settling;

	if (!state->give_up_at)
		state->give_up_at = clock_ms() + 2 * (x->timeout + (int64_t)x->journal.ledger.far);
	if (clock_left(state->give_up_at) > 0)
		return false;
	command_note(x, "went on without waiting longer for %s", holdup->words);
	return true;
}

/* Sets *holdup to the words for what is waited for, or NULL; and when to look again. */
static enum call_end look_at_work(struct execution *x, const struct look *look,
				  struct asking *asking, char **holdup)
{
	const struct ledger *ledger = &x->journal.ledger;

	x->browser->wakes_on_traffic = true;
	enum call_end end = survey_take(x, look);
	asking->now = survey_asking(x, asking->moment).now;
	const struct work *work = end == ANSWERED ? ledger_holdup(ledger, asking) : NULL;
	work = work && has_run_out(x, work) ? NULL : work;
	account_waiting_for(x, work);
	replace_string(holdup, work ? work->words : NULL);
	x->browser->wakes_on_traffic &= work != NULL;
	if (!work)
		return end;
	struct look unguarded = look_once(look);
	bool skipped = page_time_skip(x, &unguarded, ledger_jump(ledger, asking)) > 0;
	x->look_again_at = MIN(x->look_again_at, clock_ms() + (skipped ? 0 : RECHECK_MS));
	return end;
}

static int await_calm(struct execution *x, struct asking *asking)
{
	AUTO_FREE char *holdup = NULL;

	for (;;) {
		struct look look = look_begin(x->browser, visitor_tab(x), clock_ms() + x->timeout);

		x->look_again_at = INT64_MAX;
		x->settling.wanted_fates = survey_fates_for(x->command);
		enum call_end end = look.tab ? look_at_work(x, &look, asking, &holdup) : ANSWERED;
		if (end == ANSWERED && look.tab && holdup)
			end = look_wait(&look, x->look_again_at);
		if (end != ANSWERED)
			return fail_with_call(x, end);
		if (fail_on_surprises(x) < 0)
			return -1;
		if (!holdup || !look.tab)
			return 0;
	}
}

int settle(struct execution *x, enum moment moment, const struct change *target)
{
	struct asking asking = survey_asking(x, moment);
	int64_t began = clock_ms();

	if (json_bool(x->options, "now"))
		return 0;
	asking.target = target ? *target : asking.target;
	x->settling.give_up_at = 0;
	int outcome = await_calm(x, &asking);
	if (outcome == 0)
		account_overdue(x, &asking);
	x->settling.give_up_at = 0;
	x->deadline += clock_ms() - began;
	return outcome;
}

static enum attempt unsettled(struct execution *x, const char *what)
{
	AUTO_FREE char *found = xformat("still waiting for %s", what);

	fail(x, REASON_TIMEOUT, "the page did not settle: %s", found);
	return attempt_again(fail_wanting(x, "a settled page", found));
}

/* Only a person knows a long poll from a read that hangs, and whose data the page still lacks. */
static enum attempt stalled(struct execution *x, const struct work *stall)
{
	if (stall->kind != WORK_REQUEST || !text_starts(stall->words, "GET "))
		return unsettled(x, stall->words);
	AUTO_FREE char *found = xformat("still waiting for %s", stall->words);
	AUTO_FREE char *path = url_path(stall->words + strlen("GET "));

	fail(x, REASON_TIMEOUT,
	     "wanted a settled page, found %s; if that is a long poll, give --background %s, or "
	     "put `background %s` in the test's header",
	     found, path, path);
	json_set_string(x->failure, "unanswered", path);
	return attempt_again(fail_wanting(x, "a settled page", found));
}

/* Work that is known to end is waited for even when the command's own time is shorter. */
static enum attempt go_on_waiting(struct execution *x, const char *what)
{
	x->deadline = MAX(x->deadline, clock_ms() + GRACE_MS);
	return unsettled(x, what);
}

/* Nothing can be said to be absent from half a document. */
static const struct frame *cut_off_frame(const struct look *look)
{
	for (const struct frame *frame = look->browser->frames; frame; frame = frame->next) {
		if (frame->tab == look->tab && !frame->gone && frame_is_cut_off(frame))
			return frame;
	}
	return NULL;
}

/* What no horizon puts an end to. */
static enum attempt refuse_unready(struct execution *x, const struct look *look,
				   const struct asking *asking)
{
	const struct work *stall = ledger_stall(&x->journal.ledger, asking);
	const struct frame *cut_off = cut_off_frame(look);

	/* A pop-up may stay empty for long before its opener sends it somewhere. */
	bool is_blank = x->settling.survey.blank && json_get(x->command, "target");
	if (!stall && !cut_off && !is_blank)
		return ATTEMPT_DONE;
	x->look_again_at = clock_ms() + RECHECK_MS;
	if (cut_off)
		return attempt_again(fail_cut_off(x, cut_off));
	return stall ? stalled(x, stall) : unsettled(x, "the blank tab to show a page");
}

enum attempt attempt_settled(struct execution *x, struct look *look, void *unused)
{
	struct asking asking = survey_asking(x, MOMENT_ABSENCE);
	struct settling *state = &x->settling;
	AUTO_FREE char *holdup = NULL;
	bool was_calm = state->calm_look == look->serial - 1;

	(void)unused;
	if (x->reviewing || json_bool(x->options, "now"))
		return ATTEMPT_DONE;
	enum call_end end = look_at_work(x, look, &asking, &holdup);
	state->settled_look = look->serial;
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (holdup)
		return go_on_waiting(x, holdup);
	enum attempt outcome = refuse_unready(x, look, &asking);
	if (outcome != ATTEMPT_DONE)
		return outcome;
	account_overdue(x, &asking);
	/* What this look saw counts only if the look before it found the work over too. */
	state->calm_look = look->serial;
	x->look_again_at = clock_ms();
	return was_calm ? ATTEMPT_DONE : go_on_waiting(x, "the page");
}
