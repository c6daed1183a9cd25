/* start, goto, reload, back and forward. */
#include "browser/context.h"
#include "browser/tabs.h"
#include "core/base/file.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/visitors/visitor.h"

char *execution_resolve(struct execution *x, const char *reference)
{
	struct error err = {0};
	char *url = outside_resolve_url(NULL, reference, &err);
	const char *base = url ? NULL : execution_base_url(x);

	if (base && !(url = outside_resolve_url(base, reference, &err)))
		fail_with_error(x, &err);
	return url;
}

static struct tab *tab_to_navigate(struct execution *x)
{
	struct tab *tab = visitor_tab(x);
	enum call_end end = tab ? ANSWERED : context_open_tab(x->browser, visitor_context(x), &tab);

	if (end != ANSWERED) {
		fail_with_call(x, end);
		return NULL;
	}
	visitor_use_tab(x, tab);
	return tab;
}

static int judge_status(struct execution *x, const struct frame *frame, int status)
{
	int wanted = json_int(x->options, "status", 0);
	AUTO_FREE char *expected = wanted ? xformat("status %d", wanted) : xstrdup("a page");
	AUTO_FREE char *found = xformat("status %d", status);

	if (wanted ? status == wanted : status < 400)
		return 0;
	fail(x, REASON_NAVIGATION, "%s answered with status %d", frame->url, status);
	return fail_wanting(x, expected, found);
}

static int fail_to_load(struct execution *x, const char *url, const char *why)
{
	fail(x, REASON_NAVIGATION, "%s failed to load: %s", url, why);
	json_set_string(x->failure, "url", url);
	return fail_wanting(x, "a page", why);
}

/* Chrome shows its own error page for an error status with no body. */
static int accept_empty_error(struct execution *x, struct frame *frame, int status)
{
	enum call_end end = frame_await_load(x->browser, frame);

	frame->unloaded = false;
	return end ? fail_with_call(x, end) : judge_status(x, frame, status);
}

/* The first page is no action: no fault withholds it, and nothing it does is an effect. */
static bool begin_navigation(struct execution *x, struct frame *frame)
{
	return json_is(x->command, "verb", "start") || action_begin(x, frame);
}

/*
 * The app's own navigation, such as a redirect after a save, can cancel ours. That one is left to
 * end, and ours is then sent once more. A load is no action that could count twice.
 */
static enum call_end send_navigation(struct execution *x, struct tab *tab, const char *url,
				     struct arrival *arrival)
{
	int before = frames_navigated(x->browser, tab);
	enum call_end end = x->browser->can->navigate(x->browser, tab, url, arrival);

	if (end || !arrival->error || !strstr(arrival->error, "ABORTED") || arrival->is_download ||
	    json_get(x->options, "dialog"))
		return end;
	end = frame_await_load(x->browser, tab->main);
	if (end || frames_navigated(x->browser, tab) == before)
		return end;
	free(arrival->error);
	tab->main->status = 0;
	return x->browser->can->navigate(x->browser, tab, url, arrival);
}

int command_goto(struct execution *x)
{
	AUTO_FREE char *url = execution_resolve(x, command_arg(x, 0));
	struct tab *tab = url ? tab_to_navigate(x) : NULL;
	struct arrival arrival;

	if (!tab)
		return -1;
	if (gateway_learn_login(&x->gateway, url))
		network_intercept(x, x->browser);
	if (!begin_navigation(x, tab->main))
		return 0;
	struct frame *frame = tab->main;
	int old_status = frame->status;
	frame->status = 0;
	enum call_end end = send_navigation(x, tab, url, &arrival);
	AUTO_FREE char *error = arrival.error;
	if (end == LATE)
		return fail_to_load(x, url, "no answer in time");
	if (end != ANSWERED)
		return fail_with_call(x, end);
	if (arrival.is_download || (error && json_is(x->options, "dialog", "dismiss")))
		return 0;
	if (arrival.error_status && frame->status)
		return accept_empty_error(x, frame, frame->status);
	if (error) {
		frame_await_load(x->browser, frame); /* Chrome's error page, for the picture */
		return fail_to_load(x, url, error);
	}
	if (arrival.same_document)
		frame->status = old_status; /* only the #fragment changed */
	return wait_for_load(x, frame) < 0 ? -1 : judge_status(x, frame, frame->status);
}

/* To an entry of the history, or with NULL to the same page again. */
static int travel(struct execution *x, struct tab *tab, const cJSON *entry)
{
	int64_t deadline = clock_ms() + x->browser->load_timeout;
	int before = frames_navigated(x->browser, tab);

	if (!action_begin(x, tab->main))
		return 0;
	enum call_end end = x->browser->can->travel(x->browser, tab, entry);
	while (end == ANSWERED && frames_navigated(x->browser, tab) == before && !tab->crashed)
		end = browser_pump(x->browser, deadline);
	if (end == LATE)
		return fail_to_load(x, tab->main->url, "no answer in time");
	if (end == ANSWERED)
		end = action_disarm(x, tab->main);
	return end ? fail_with_call(x, end) : wait_for_load(x, tab->main);
}

int command_reload(struct execution *x)
{
	struct tab *tab = tab_to_navigate(x);

	return tab ? travel(x, tab, NULL) : -1;
}

int command_history(struct execution *x)
{
	const char *verb = json_text(x->command, "verb");
	struct tab *tab = tab_to_navigate(x);
	AUTO_JSON cJSON *entry = NULL;

	if (!tab)
		return -1;
	enum call_end end = frame_await_load(x->browser, tab->main);
	if (end == ANSWERED)
		end = x->browser->can->history_entry(x->browser, tab,
						     text_equals(verb, "back") ? -1 : 1, &entry);
	if (end != ANSWERED)
		return fail_with_call(x, end);
	/* The blank page that a tab opens with is not somewhere the script has been. */
	if (!entry || (json_bool(entry, "first") && json_is(entry, "url", "about:blank")))
		return fail(x, REASON_NAVIGATION, "there is no page to go %s to", verb);
	return travel(x, tab, entry);
}
