#include "write/live/page.h"

#include "browser/agent.h"
#include "browser/context.h"
#include "browser/naming.h"
#include "browser/tabs.h"
#include "run/session/session.h"

enum {
	READING_MS = 30000,
	LOADING_MS = 5000,
	NEWS_MS = 2000,
	READING_TRIES = 3,
	TARGETS_AT_ONCE = 100,
};

static int fail(const struct page *page, enum call_end end, struct error *err)
{
	return error_set(err, end == INVALID ? EXIT_INVALID : EXIT_OUTSIDE,
			 "cannot read the page: %s", page->browser->trouble);
}

static enum call_end read_frame(struct page *page, struct frame *frame, int handle)
{
	AUTO_JSON cJSON *reply = NULL;
	enum call_end end = agent_meet_children(page->browser, frame, page->look.deadline);

	if (!end)
		end = look_ask(&page->look, frame, json_build("{ask:'outline', handle:%d}", handle),
			       &reply);
	AUTO_FREE char *world = xstrdup(frame->agent ? frame->agent : "");
	if (json_bool(reply, "cut"))
		json_set_bool(page->content, "cut", true);
	if (json_bool(reply, "modal") && !frame->parent)
		json_set_bool(page->content, "modal", true);
	JSON_EACH (item, json_get(reply, "items")) {
		struct frame *child = frame_find(page->browser, json_text(item, "frame"));

		if (child && !end) {
			end = read_frame(page, child, 0);
			end = end == GONE ? ANSWERED : end;
		} else if (!json_get(item, "frame")) {
			json_set_string(item, "in", frame->id);
			json_set_string(item, "world", world);
			json_append(page->content, "items", json_copy(item));
		}
	}
	return end;
}

static enum call_end read_scopes(struct page *page, const cJSON *within)
{
	AUTO_MATCHES struct matches scopes = {0};
	enum call_end end = look_find(&page->look, within, &scopes);

	if (!end && scopes.count == 0)
		return browser_trouble(page->browser, INVALID, "--within matches nothing");
	for (int i = 0; !end && i < scopes.count; i++)
		end = read_frame(page, scopes.items[i].frame, scopes.items[i].handle);
	return end;
}

static enum call_end read_tab(struct page *page, struct tab *tab, const cJSON *within)
{
	enum call_end end = frame_await_load(page->browser, tab->main);

	cJSON_Delete(page->content);
	page->content = NULL;
	page->look = look_begin(page->browser, tab, clock_ms() + READING_MS);
	page->look.files = true;
	page->look.serial = 0; /* nothing waits on these answers, so the agent need not keep them */
	if (end != LOST)
		end = look_ask(&page->look, tab->main, json_build("{ask:'location'}"),
			       &page->content);
	if (end)
		return end;
	return within ? read_scopes(page, within) : read_frame(page, tab->main, 0);
}

int page_read(struct page *page, const char *browser, const cJSON *within, struct error *err)
{
	enum call_end end = GONE;

	if (!page->lent && !(page->browser = browser_attach(browser, err)))
		return -1;
	if (!page->lent)
		page->browser->load_timeout = LOADING_MS;
	for (int tries = 0; end == GONE && tries < READING_TRIES; tries++) {
		struct tab *tab = page->lent ? page->lent : browser_current_tab(page->browser);

		if (!tab)
			return error_set(err, EXIT_INVALID, "no page is open; use aite open URL");
		end = read_tab(page, tab, within);
	}
	return end ? fail(page, end, err) : 0;
}

/* Gives `candidates` to the item, and to the next few of its frame. */
static enum call_end fetch_candidates(struct page *page, struct frame *frame, cJSON *first)
{
	cJSON *question = json_build("{ask:'targets'}");
	AUTO_JSON cJSON *reply = NULL;
	cJSON *asked[TARGETS_AT_ONCE];
	int count = 0;

	for (cJSON *item = first; item && count < TARGETS_AT_ONCE; item = item->next) {
		if (!json_get(item, "handle") || !json_is(item, "in", frame->id))
			continue;
		json_append(question, "elements", json_copy(item));
		asked[count++] = item;
	}
	enum call_end end = look_ask(&page->look, frame, question, &reply);
	for (int i = 0; i < count; i++)
		json_set(asked[i], "candidates",
			 json_copy(cJSON_GetArrayItem(json_get(reply, "candidates"), i)));
	return end;
}

int page_target(struct page *page, cJSON *item, cJSON **target, struct error *err)
{
	struct frame *frame = frame_find(page->browser, json_text(item, "in"));

	/* A handle means nothing in a document that has replaced its own. */
	if (!frame || !json_is(item, "world", frame->agent))
		return 0;
	enum call_end end =
		json_get(item, "candidates") ? ANSWERED : fetch_candidates(page, frame, item);
	if (!end)
		end = naming_choose(&page->look, frame, json_get(item, "candidates"), target);
	if (end == ANSWERED || end == GONE)
		return end == ANSWERED;
	return fail(page, end, err);
}

cJSON *page_news(const char *browser)
{
	struct error unread;
	AUTO_PAGE struct page page = {.browser = browser_attach(browser, &unread)};
	const struct tab *tab = page.browser ? browser_current_tab(page.browser) : NULL;
	int64_t deadline = clock_ms() + NEWS_MS;
	cJSON *news = cJSON_CreateArray();

	for (struct frame *frame = tab ? page.browser->frames : NULL; frame; frame = frame->next) {
		AUTO_JSON cJSON *reply = NULL;

		if (frame->tab == tab && !frame->gone)
			agent_ask(page.browser, frame, json_build("{ask:'news'}"), deadline,
				  &reply);
		JSON_EACH (item, json_get(reply, "news"))
			cJSON_AddItemToArray(news, json_copy(item));
	}
	return news;
}

int page_lend_session(const char *browser, const char *name, struct error *err)
{
	AUTO_PAGE struct page page = {0};
	struct session session = {0};

	if (session_open(&session, name, clock_ms() + SESSION_WAIT_MS, err) < 0) {
		session_close(&session);
		return -1;
	}
	AUTO_JSON cJSON *cookies = session_cookies(&session);
	session_close(&session);
	if (!(page.browser = browser_attach(browser, err)))
		return -1;
	const struct tab *tab = browser_current_tab(page.browser);
	if (!tab || context_set_cookies(page.browser, tab->context, cookies) != ANSWERED)
		return error_set(err, EXIT_OUTSIDE, "cannot sign the browser in as '%s'", name);
	return 0;
}

void page_release(struct page *page)
{
	browser_close(page->lent ? NULL : page->browser);
	cJSON_Delete(page->content);
	*page = (struct page){0};
}
