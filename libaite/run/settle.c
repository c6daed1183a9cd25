/* Whether a page has stopped doing things, which is when an absence can be believed. */
#include <sys/param.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "browser/traffic.h"
#include "run/failure.h"
#include "run/wait.h"

enum {
	SETTLE_MS = 500,
	RECHECK_MS = 50,
};

static enum attempt unsettled(struct execution *x, int64_t again_at, const char *why,
			      const char *what)
{
	AUTO_FREE char *found = xformat("%s%s", why, what);

	fail(x, REASON_TIMEOUT, "the page did not settle: %s", found);
	x->look_again_at = again_at;
	return attempt_again(fail_wanting(x, "a settled page", found));
}

static enum call_end ask_quiet(struct execution *x, const struct look *look, struct frame *frame,
			       int64_t *active_at, bool *blank)
{
	AUTO_JSON cJSON *reply = NULL;
	cJSON *question = json_build("{ask:'quiet', fed:%b}", traffic_is_feeding(&x->journal));

	if (x->journal.acted_at)
		json_set_number(question, "actedMs", (double)(clock_ms() - x->journal.acted_at));
	enum call_end end = agent_ask(x->browser, frame, question, look->deadline, &reply);
	*active_at = MAX(*active_at, clock_ms() - json_int(reply, "ms", 0));
	if (!frame->parent)
		*blank = json_bool(reply, "blank");
	return end;
}

/* A page that falls quiet just before the deadline still gets its window, once. */
static void allow_window(struct execution *x, int64_t active_at)
{
	if (!x->settle_by)
		x->settle_by = x->deadline + SETTLE_MS + RECHECK_MS;
	x->deadline = MAX(x->deadline, MIN(active_at + SETTLE_MS + RECHECK_MS, x->settle_by));
}

enum attempt attempt_settled(struct execution *x, struct look *look, void *unused)
{
	int64_t active_at = x->journal.acted_at;
	bool blank = text_equals(look->tab->main->url, "about:blank");

	(void)unused;
	for (struct frame *frame = x->browser->frames; frame; frame = frame->next) {
		if (frame->tab != look->tab || frame->gone)
			continue;
		if (!frame->loaded || frame_is_leaving(frame))
			return unsettled(x, clock_ms() + RECHECK_MS, "still loading ", frame->url);
		active_at = MAX(active_at, frame->loaded_at);
		enum call_end end =
			frame->agent ? ask_quiet(x, look, frame, &active_at, &blank) : ANSWERED;
		if (end != ANSWERED)
			return attempt_after(x, end);
	}
	/* A pop-up may stay empty for long before its opener sends it somewhere. */
	if (blank && json_get(x->command, "target"))
		return unsettled(x, clock_ms() + RECHECK_MS, "the tab is still blank", "");
	const char *request = traffic_in_flight(&x->journal, look->tab);
	if (request)
		return unsettled(x, clock_ms() + RECHECK_MS, "still waiting for ", request);
	active_at = MAX(active_at, x->journal.traffic_at);
	/* What this look saw must lie inside the quiet window, with nothing new since. */
	if (clock_ms() >= active_at + SETTLE_MS && look->changes == x->browser->changes)
		return ATTEMPT_DONE;
	allow_window(x, active_at);
	return unsettled(x, active_at + SETTLE_MS, "it kept changing", "");
}
