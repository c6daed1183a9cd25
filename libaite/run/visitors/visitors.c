/* Giving a test its visitors, each in a clean context or a saved session. */
#include "browser/context.h"
#include "browser/net.h"
#include "browser/tabs.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/subject.h"
#include "run/suite/script_scan.h"
#include "run/visitors/isolated.h"
#include "run/visitors/session.h"
#include "run/visitors/surroundings.h"
#include "run/visitors/visitor.h"

static struct visitor *visitor_named(const struct execution *x, const char *name)
{
	struct visitor *visitor = x->visitors;

	while (visitor && !text_equals(visitor->name, name))
		visitor = visitor->next;
	return visitor;
}

static int fail_to_open(struct execution *x, struct browser *browser)
{
	struct error err = {0};

	error_set(&err, EXIT_OUTSIDE, "%s", browser->trouble);
	return fail_with_error(x, &err);
}

/* The last test's tab, wiped; or NULL when only a new context is sure to be clean. */
static struct tab *wiped_tab(struct browser *browser)
{
	struct tab *tab = browser_current_tab(browser);

	if (!tab || !json_bool(browser->memo, "wipeable") || browser->deep_state ||
	    browser->passkeys || browser->cannot_wipe || net_is_cast(browser))
		return NULL;
	bool has_others = false;
	for (const struct tab *other = browser->tabs; other; other = other->next) {
		if (other == tab || other->gone)
			continue;
		if (text_equals(other->context, tab->context))
			return NULL;
		has_others = true;
	}
	if (has_others && contexts_dispose(browser, tab->context) != ANSWERED)
		return NULL;
	return context_wipe(browser, tab) == ANSWERED ? tab : NULL;
}

/* What the last test's pages do as they are put away is no part of this test. */
static struct tab *clean_tab(struct execution *x, struct browser *browser)
{
	browser->journal = &browser->own_journal;
	replace_string(&browser->unsupported, NULL);
	struct tab *tab = wiped_tab(browser);
	if (tab) {
		tab_set_viewport(browser, tab);
		context_take_downloads(browser, tab->context);
	} else if (contexts_dispose(browser, NULL) == ANSWERED) {
		browser->deep_state = false;
		context_open(browser, &tab);
	}
	if (tab)
		net_lift(browser);
	if (tab && (browser->copied || json_bool(browser->memo, "copied")))
		browser_clear_clipboard(browser, tab);
	journal_release(&browser->own_journal);
	browser_sweep(browser);
	browser->journal = &x->journal;
	return tab;
}

static bool resume(struct execution *x, struct browser *browser)
{
	x->mocks = json_copy(json_get(browser->memo, "mocks"));
	x->journal.offline = json_bool(browser->memo, "offline");
	browser->deep_state |= !json_bool(browser->memo, "wipeable");
	JSON_EACH (left, json_get(browser->memo, "visitors")) {
		struct tab *tab = tab_find(browser, json_text(left, "tab"));

		if (!tab)
			continue;
		visitor_add(x, json_text(left, "name"), browser, tab);
		context_take_downloads(browser, tab->context);
	}
	struct tab *current = browser_current_tab(browser);
	if (current && !x->visitors) {
		visitor_add(x, "main", browser, current);
		context_take_downloads(browser, current->context);
	}
	for (struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		if (visitor->tab == current)
			visitor_become(x, visitor);
		tab_set_viewport(browser, visitor->tab);
	}
	if (!x->visitors)
		return false;
	x->requester = x->visitor;
	request_recall(x, browser->memo);
	return true;
}

static int open_in_shared_browser(struct execution *x, const char *name)
{
	bool in_use = x->stage->browser && x->stage->browser->journal == &x->journal;
	struct error err = {0};
	struct browser *browser = in_use ? x->stage->browser : stage_browser(x->stage, &err);
	struct tab *tab = NULL;

	if (!browser)
		return fail_with_error(x, &err);
	visitor_prepare_browser(x, browser);
	if (in_use)
		context_open(browser, &tab);
	else if (settings_flag(x->settings, SETTING_RESUME) && resume(x, browser))
		return 0;
	else
		tab = clean_tab(x, browser);
	if (!tab)
		return fail_to_open(x, browser);
	/* Should this process be killed, the next client must not trust the tab. */
	browser_leave_memo(browser, json_build("{tab:%s}", tab->id));
	visitor_add(x, name, browser, tab);
	return 0;
}

int visitors_begin(struct execution *x)
{
	bool isolated = json_bool(x->test, "isolated") && json_string(x->test, "session");
	const cJSON *copy = isolated ? isolated_copy(x) : NULL;

	if (isolated && !copy)
		return -1;
	if ((copy || !json_string(x->test, "session")) && open_in_shared_browser(x, "main") < 0)
		return -1;
	struct visitor *first = x->visitor;
	if ((copy && isolated_pour(x, copy) < 0) || session_visitors_open(x) < 0)
		return -1;
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		if (surroundings_apply(x, visitor) < 0)
			return -1;
	}
	visitor_become(x, first ? first : visitor_named(x, "main"));
	return 0;
}

int command_as(struct execution *x)
{
	AUTO_FREE char *name = xstrdup(command_arg(x, 0));
	bool saved = json_bool(x->options, "session");
	const struct visitor *newest = x->visitors;
	struct visitor *known = saved ? session_visitor(x, name) : visitor_named(x, name);

	if (known)
		visitor_become(x, known);
	else if (saved || open_in_shared_browser(x, name) < 0)
		return -1;
	return x->visitors == newest ? 0 : surroundings_apply(x, x->visitor);
}
