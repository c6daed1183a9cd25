#include "run/wait.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "run/failure.h"
#include "run/settling/idle.h"
#include "run/visitors/visitor.h"

enum attempt attempt_again(int failed)
{
	(void)failed;
	return ATTEMPT_AGAIN;
}

enum attempt attempt_failed(int failed)
{
	(void)failed;
	return ATTEMPT_FAILED;
}

/* The last look before a deadline has little time, so its lateness does not show a stuck page. */
static bool was_only_slow(struct execution *x)
{
	const struct tab *tab = x->visitor->tab;

	return tab && !tab->gone && clock_left(x->deadline) == 0 &&
	       agent_ask(x->browser, tab->main, json_build("{ask:'catchUp', frames:0}"),
			 clock_ms() + x->timeout, NULL) == ANSWERED;
}

enum attempt attempt_after(struct execution *x, enum call_end end)
{
	if (end == LATE && x->failure && was_only_slow(x))
		return ATTEMPT_FAILED;
	if (end != GONE)
		return attempt_failed(fail_with_call(x, end));
	if (!x->failure)
		fail(x, REASON_TIMEOUT, "the page kept changing: %s", x->browser->trouble);
	x->look_again_at = clock_ms() + 50;
	return ATTEMPT_AGAIN;
}

int wait_for_load(struct execution *x, const struct frame *frame)
{
	enum call_end end = frame_await_load(x->browser, frame);

	if (end == GONE)
		return 0;
	if (end != ANSWERED)
		return fail_with_call(x, end);
	if (frame_is_cut_off(frame))
		return fail_cut_off(x, frame);
	if (!frame->unloaded)
		return 0;
	AUTO_FREE char *status = xformat("status %d", frame->status);
	const char *why = frame->status >= 400 ? status
			  : frame->error       ? frame->error
					       : "an error page";
	fail(x, REASON_NAVIGATION, "%s failed to load: %s", frame->url, why);
	return fail_wanting(x, "a page", why);
}

static struct tab *loaded_tab(struct execution *x, int64_t latest_deadline)
{
	int64_t started = clock_ms();
	struct tab *tab;

	do {
		tab = visitor_tab(x);
		if (!tab)
			fail(x, REASON_NAVIGATION, "the last tab has closed");
		if (!tab || wait_for_load(x, tab->main) < 0)
			return NULL;
	} while (tab->gone);
	/* What the command waits for may be one of the pictures, which are on the load's time. */
	if (tab->main->lacks_pictures)
		x->deadline =
			MAX(x->deadline, MIN(clock_ms() + x->timeout,
					     tab->main->navigation_at + x->browser->load_timeout));
	x->deadline = MAX(x->deadline, MIN(x->deadline + clock_ms() - started, latest_deadline));
	return tab;
}

static int keep_trying(struct execution *x, attempt_function *attempt, void *arg, bool needs_page)
{
	int64_t latest_deadline = x->deadline + x->browser->load_timeout;

	for (;;) {
		struct tab *tab = needs_page ? loaded_tab(x, latest_deadline) : visitor_tab(x);

		if ((needs_page && !tab) || fail_on_surprises(x) < 0)
			return -1;
		struct look look = look_begin(x->browser, tab, x->deadline);
		x->look_again_at = INT64_MAX;
		enum attempt outcome = attempt(x, &look, arg);
		if (outcome == ATTEMPT_DONE) {
			failure_clear(x);
			return 0;
		}
		if (outcome == ATTEMPT_FAILED || clock_left(x->deadline) == 0)
			return -1;
		if (needs_page && idle_skip(x, &look))
			continue;
		if (look_wait(&look, MIN(x->deadline, x->look_again_at)) == LOST)
			return fail_with_call(x, LOST);
	}
}

int wait_until(struct execution *x, attempt_function *attempt, void *arg)
{
	return keep_trying(x, attempt, arg, true);
}

int wait_beside_page(struct execution *x, attempt_function *attempt, void *arg)
{
	return keep_trying(x, attempt, arg, false);
}
