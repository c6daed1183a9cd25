/* switchTab and closeTab. */
#include "browser/tabs.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/subject.h"
#include "run/visitors/visitor.h"

static enum call_end tab_fits(struct execution *x, const struct look *look, const struct tab *tab,
			      bool *fits, struct buf *seen)
{
	const cJSON *subject = json_get(x->command, "subject");
	AUTO_JSON cJSON *page = NULL;
	enum call_end end = ANSWERED;

	if (json_is(subject, "kind", "new")) {
		*fits = !tab->used;
		return ANSWERED;
	}
	if (json_is(subject, "kind", "opener")) {
		/* A pop-up that has closed has already handed over to its opener. */
		*fits = x->visitor->handed_over ? tab == look->tab
						: text_equals(tab->id, x->visitor->tab->opener);
		return ANSWERED;
	}
	if (json_is(subject, "kind", "url"))
		page = json_build("{url:%s}", tab->main->url);
	else if (!frame_is_leaving(tab->main))
		end = look_ask(look, tab->main, json_build("{ask:'location'}"), &page);
	*fits = page && subject_fits_page(subject, page);
	if (page)
		buf_format(seen, "%s%s", seen->length ? ", " : "",
			   json_text(page, json_text(subject, "kind")));
	return end == GONE ? ANSWERED : end;
}

static enum attempt attempt_switch(struct execution *x, struct look *look, void *unused)
{
	const cJSON *subject = json_get(x->command, "subject");
	AUTO_BUF struct buf seen = {0};
	struct tab *chosen = NULL;
	int others = 0;

	(void)unused;
	for (struct tab *tab = x->browser->tabs; tab; tab = tab->next) {
		bool fits = false;
		enum call_end end = visitor_owns(x->visitor, tab)
					    ? tab_fits(x, look, tab, &fits, &seen)
					    : ANSWERED;

		if (end != ANSWERED)
			return attempt_after(x, end);
		/* The newest comes first, and any other tab before the current one. */
		if (fits && (!chosen || chosen == look->tab))
			chosen = tab;
		others += fits && tab != look->tab;
	}
	if (others > 1 && !json_is(subject, "kind", "new"))
		return attempt_again(
			fail(x, REASON_AMBIGUOUS, "%d tabs match: %s", others, buf_text(&seen)));
	if (chosen) {
		visitor_use_tab(x, chosen);
		return ATTEMPT_DONE;
	}
	AUTO_FREE char *expected =
		json_string(subject, "value")
			? xformat("a tab with %s \"%s\"", json_text(subject, "kind"),
				  json_text(subject, "value"))
			: xformat("the %s tab", json_text(subject, "kind"));
	fail(x, REASON_NOT_FOUND, "wanted %s, but there is none", expected);
	return attempt_again(fail_wanting(x, expected, seen.length ? buf_text(&seen) : "none"));
}

int command_switch_tab(struct execution *x)
{
	if (wait_beside_page(x, attempt_switch, NULL) < 0)
		return -1;
	return wait_for_load(x, x->visitor->tab->main);
}

static enum attempt attempt_closed(struct execution *x, struct look *look, void *arg)
{
	const struct tab *tab = arg;

	(void)look;
	if (tab->gone || (json_is(x->options, "dialog", "dismiss") && !x->journal.announced))
		return ATTEMPT_DONE;
	return attempt_again(fail(x, REASON_NO_EFFECT, "the tab did not close"));
}

int command_close_tab(struct execution *x)
{
	struct tab *tab = visitor_tab(x);

	if (!tab)
		return fail(x, REASON_NAVIGATION, "the last tab has closed");
	if (!action_begin(x, tab->main))
		return 0;
	x->browser->can->close_tab(x->browser, tab);
	return wait_beside_page(x, attempt_closed, tab);
}
