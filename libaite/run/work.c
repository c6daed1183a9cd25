#include "run/work.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "browser/traffic.h"
#include "run/failure.h"
#include "run/visitor.h"

enum {
	/* Beyond a horizon, for what its last timer starts. */
	GRACE_MS = 500,
	LEAST_WRITE_WAIT_MS = 5000,
	RECHECK_MS = 50,
};

/* The first thing found to be unfinished. */
struct work {
	char *what; /* NULL if nothing is */
	bool owed;  /* an absence cannot be believed without it */
};

struct waiting {
	enum horizon horizon;
	char *what; /* the latest work that was waited for */
};

static double wall_time(int64_t at)
{
	return at ? (double)clock_wall_at(at) : 0;
}

cJSON *work_question(const struct execution *x, const char *ask, enum horizon horizon)
{
	return json_build("{ask:%s, acted:%f, waived:%f, horizon:%d}", ask,
			  wall_time(x->journal.acted_at), wall_time(x->journal.waived_at),
			  (int)horizon);
}

bool work_is_over(const struct execution *x)
{
	const struct tab *tab = x->visitor->tab;

	return x->calm && !frame_is_leaving(tab->main) &&
	       !traffic_awaited(&x->journal, tab, false).words;
}

static void find_loading(const struct execution *x, const struct tab *tab, bool all,
			 struct work *work)
{
	for (const struct frame *frame = x->browser->frames; frame; frame = frame->next) {
		bool counts = all || frame->navigation_at >=
					     MAX(x->journal.acted_at, x->journal.waived_at);

		if (frame->tab != tab || frame->gone || !counts)
			continue;
		if (!frame->loaded || frame_is_leaving(frame) || (all && frame->lacks_pictures)) {
			*work = (struct work){xformat("%s to load", frame->url), true};
			return;
		}
	}
}

static void find_request(struct execution *x, const struct tab *tab, bool all, struct work *work)
{
	struct awaited request = traffic_awaited(&x->journal, tab, all);

	x->browser->wakes_on_traffic = request.words != NULL;
	if (request.words)
		*work = (struct work){xstrdup(request.words), request.owed};
}

/* The page that a test's tab opens with has run nothing. */
static bool may_be_at_work(const struct frame *frame)
{
	return frame->agent || (!frame->parent && (frame->navigations || frame->tab->opener ||
						   !text_equals(frame->url, "about:blank")));
}

static enum call_end ask_frames(struct execution *x, const struct look *look, const cJSON *question,
				struct work *work)
{
	for (struct frame *frame = x->browser->frames; frame && !work->what; frame = frame->next) {
		AUTO_JSON cJSON *reply = NULL;

		if (frame->tab != look->tab || frame->gone || !may_be_at_work(frame))
			continue;
		enum call_end end = look_ask(look, frame, json_copy(question), &reply);
		if (end != ANSWERED)
			return end;
		replace_string(&work->what, json_string(reply, "for"));
		work->owed = json_bool(reply, "owed");
	}
	return ANSWERED;
}

/* Requests are looked at again last: one may have begun as the page's own work ended. */
static enum call_end find_work(struct execution *x, const struct look *look, enum horizon horizon,
			       bool all, struct work *work)
{
	AUTO_JSON cJSON *question = work_question(x, "work", horizon);
	enum call_end end = ANSWERED;

	if (all)
		json_set_bool(question, "all", true);
	for (int round = 0; round < 2 && !work->what && end == ANSWERED; round++) {
		find_loading(x, look->tab, all, work);
		if (!work->what)
			find_request(x, look->tab, all, work);
		if (!work->what && round == 0)
			end = ask_frames(x, look, question, work);
	}
	if (work->what)
		x->look_again_at = MIN(x->look_again_at, clock_ms() + RECHECK_MS);
	return end;
}

static void waive(struct execution *x, const char *what)
{
	x->journal.waived_at = clock_ms();
	traffic_waive(&x->journal);
	command_note(x, "went on without waiting longer for %s", what);
}

static enum attempt attempt_calm(struct execution *x, struct look *look, void *arg)
{
	struct waiting *waiting = arg;
	struct work work = {0};
	int traffic = x->journal.traffic;
	enum call_end end =
		look->tab ? find_work(x, look, waiting->horizon, false, &work) : ANSWERED;
	AUTO_FREE char *what = work.what;

	if (end != ANSWERED && end != GONE)
		return attempt_after(x, end);
	/* A whole request may have come and gone while the page was being asked. */
	if (!what && end == ANSWERED && traffic == x->journal.traffic)
		return ATTEMPT_DONE;
	if (what)
		replace_string(&waiting->what, what);
	else
		x->look_again_at = clock_ms() + (end ? RECHECK_MS : 0);
	if (clock_left(x->deadline) > 0)
		return attempt_again(fail(x, REASON_TIMEOUT, "the last action was still at work"));
	waive(x, waiting->what ? waiting->what : "the page");
	return ATTEMPT_DONE;
}

static void record_wait(struct execution *x, const char *what, int64_t began)
{
	if (what)
		json_append(x->entry, "waited",
			    json_build("{for:%s, ms:%f}", what, (double)(clock_ms() - began)));
}

int work_await(struct execution *x, enum horizon horizon)
{
	struct waiting waiting = {.horizon = horizon};
	int64_t began = clock_ms();
	int64_t deadline = x->deadline;
	int outcome = -1;

	if (work_is_over(x))
		return 0;
	x->deadline = began + MAX(x->timeout, (int64_t)horizon + GRACE_MS);
	/* The time may run out between an attempt and the look at the clock that follows it. */
	for (int tries = 0; tries < 2 && outcome < 0 && (!tries || !clock_left(x->deadline));
	     tries++)
		outcome = wait_beside_page(x, attempt_calm, &waiting);
	/* The time was the last action's, not the running command's. */
	x->deadline = deadline + clock_ms() - began;
	x->calm = outcome == 0;
	record_wait(x, waiting.what, began);
	free(waiting.what);
	return outcome;
}

int work_await_writes(struct execution *x)
{
	int64_t deadline = clock_ms() + MAX(x->timeout, LEAST_WRITE_WAIT_MS);
	const char *write;

	while ((write = traffic_unanswered_write(&x->journal)) && clock_left(deadline) > 0) {
		if (browser_pump(x->browser, deadline) == LOST)
			return fail_with_call(x, LOST);
	}
	if (!write || x->any_effect)
		return 0;
	fail(x, REASON_TIMEOUT,
	     "%s was never answered (if that is meant, add effect:any to the action)", write);
	return fail_wanting(x, "an answer", "none");
}

static enum attempt unsettled(struct execution *x, const char *what)
{
	AUTO_FREE char *found = xformat("still waiting for %s", what);

	fail(x, REASON_TIMEOUT, "the page did not settle: %s", found);
	return attempt_again(fail_wanting(x, "a settled page", found));
}

/* Work that is known to end is waited for even when the command's own time is shorter. */
static enum attempt await_unsettled(struct execution *x, const struct work *work)
{
	if (!x->settle_by)
		x->settle_by = MAX(x->deadline, clock_ms() + HORIZON_FAR + GRACE_MS);
	if (work->owed)
		return unsettled(x, work->what);
	if (clock_left(x->settle_by) == 0) {
		waive(x, work->what);
		x->look_again_at = clock_ms();
	}
	x->deadline = MAX(x->deadline, clock_ms() + GRACE_MS);
	return unsettled(x, work->what);
}

/* Observers and the browser's own events answer a change by the next frame, so one must pass. */
static enum attempt await_frame(struct execution *x, struct look *look)
{
	AUTO_JSON cJSON *reply = NULL;
	enum call_end end = agent_ask(x->browser, look->tab->main, json_build("{ask:'rest'}"),
				      look->deadline, &reply);

	if (end != ANSWERED)
		return attempt_after(x, end);
	/* A pop-up may stay empty for long before its opener sends it somewhere. */
	if (json_bool(reply, "blank") && json_get(x->command, "target")) {
		x->look_again_at = clock_ms() + RECHECK_MS;
		return unsettled(x, "the blank tab to show a page");
	}
	x->rested_look = x->browser->last_look;
	x->look_again_at = clock_ms();
	x->deadline = MAX(x->deadline, clock_ms() + GRACE_MS);
	return unsettled(x, "the next frame");
}

bool work_page_is_still(struct execution *x, const struct look *look)
{
	AUTO_JSON cJSON *question = json_build("{ask:'mayChange', ms:%d}", clock_left(x->deadline));
	struct look once = look_once(look);
	struct work work = {0};

	find_loading(x, look->tab, true, &work);
	bool is_still = !work.what && !x->journal.flights &&
			ask_frames(x, &once, question, &work) == ANSWERED && !work.what;
	free(work.what);
	x->look_again_at = MIN(x->look_again_at, clock_ms() + RECHECK_MS);
	return is_still;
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

enum attempt attempt_settled(struct execution *x, struct look *look, void *unused)
{
	struct work work = {0};
	enum call_end end = find_work(x, look, HORIZON_FAR, true, &work);
	AUTO_FREE char *what = work.what;

	(void)unused;
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (what)
		return await_unsettled(x, &work);
	const struct frame *cut_off = cut_off_frame(look);
	if (cut_off)
		return attempt_again(fail_cut_off(x, cut_off));
	/* What this look saw counts only if the look before it found the work over too. */
	if (x->rested_look != look->serial - 1)
		return await_frame(x, look);
	x->calm = true;
	return ATTEMPT_DONE;
}
