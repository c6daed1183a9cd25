/* Contexts, tabs and frames as they come and go; and cookies, as saved sessions have them. */
#include <ctype.h>

#include "browser/firefox/firefox.h"
#include "browser/net.h"
#include "core/base/url.h"

enum {
	LEAVE_MS = 2000
};

static void meet_context(struct browser *browser, const char *context)
{
	if (json_get(browser->firefox->contexts, context))
		return;
	json_set(browser->firefox->contexts, context, cJSON_CreateObject());
	JSON_EACH (order, browser->standing)
		firefox_order_context(browser, order, context);
}

static struct frame *meet_frame(struct browser *browser, struct frame *parent,
				const cJSON *described)
{
	const char *id = json_text(described, "context");
	const char *context = json_text(described, "userContext");
	struct frame *frame = frame_find(browser, id);

	if (frame || parent)
		return frame ? frame
			     : frame_opened(browser, parent->tab, parent, id, parent->route);
	struct tab *tab =
		tab_opened(browser, id, id, context, json_string(described, "originalOpener"));
	meet_context(browser, context);
	tab_set_viewport(browser, tab);
	if (browser->passkeys)
		passkeys_attach(browser, tab);
	return tab->main;
}

static void meet_tree(struct browser *browser, struct frame *parent, const cJSON *described)
{
	struct frame *frame = meet_frame(browser, parent, described);

	replace_string(&frame->url, json_text(described, "url"));
	if (!frame->loader)
		frame->loader = xstrdup(frame->id);
	JSON_EACH (child, json_get(described, "children"))
		meet_tree(browser, frame, child);
}

static void on_created(struct browser *browser, struct frame *frame, const cJSON *params)
{
	struct frame *parent = frame_find(browser, json_string(params, "parent"));

	if (frame || (!parent && json_string(params, "parent")))
		return;
	frame = meet_frame(browser, parent, params);
	frame->loader = xstrdup(frame->id);
}

static void on_destroyed(struct browser *browser, struct frame *frame, const cJSON *params)
{
	json_set(browser->firefox->fetched, json_text(params, "context"), NULL);
	if (frame && !frame->parent)
		tab_closed(browser, frame->tab);
	else
		frame_closed(browser, frame);
}

const struct firefox_event context_news[] = {
	{"browsingContext.contextCreated", on_created},
	{"browsingContext.contextDestroyed", on_destroyed},
	{NULL, NULL},
};

enum call_end firefox_follow(struct browser *browser)
{
	AUTO_JSON cJSON *tree = NULL;

	browser->firefox = xcalloc(1, sizeof(*browser->firefox));
	*browser->firefox =
		(struct firefox){cJSON_CreateArray(), cJSON_CreateObject(), cJSON_CreateObject(),
				 cJSON_CreateObject(), .under_way = 0};
	browser->cannot_wipe = true;
	enum call_end end =
		browser_order(browser, "browsingContext.getTree", cJSON_CreateObject(), &tree);
	/* The tab that Firefox opens with is nobody's. */
	JSON_EACH (tab, json_get(tree, "contexts")) {
		if (!json_is(tab, "userContext", "default") || !json_is(tab, "url", "about:blank"))
			meet_tree(browser, NULL, tab);
	}
	if (browser->tabs)
		firefox_install_witness(browser);
	return end;
}

enum call_end firefox_make_context(struct browser *browser, char **context)
{
	AUTO_JSON cJSON *made = NULL;
	enum call_end end =
		browser_order(browser, "browser.createUserContext", cJSON_CreateObject(), &made);

	*context = xstrdup(json_text(made, "userContext"));
	return end;
}

/* Firefox's own list has the containers that every profile comes with. */
enum call_end firefox_list_contexts(struct browser *browser, cJSON **contexts)
{
	*contexts = cJSON_CreateArray();
	JSON_EACH (context, browser->firefox->contexts) {
		if (!text_equals(context->string, "default"))
			cJSON_AddItemToArray(*contexts, cJSON_CreateString(context->string));
	}
	return ANSWERED;
}

void firefox_drop_context(struct browser *browser, const char *context)
{
	for (const struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (text_equals(tab->context, context))
			firefox_empty_tab(browser, tab);
	}
	json_set(browser->firefox->contexts, context, NULL);
	browser_send(browser, NULL, "browser.removeUserContext",
		     json_build("{userContext:%s}", context));
}

/* Nothing holds a request whose tab has closed, so the page says its last words before that. */
void firefox_empty_tab(struct browser *browser, const struct tab *tab)
{
	if (net_is_cast(browser))
		browser_call(
			browser, NULL, "browsingContext.navigate",
			json_build("{context:%s, url:'about:blank', wait:'complete'}", tab->id),
			clock_ms() + LEAVE_MS, NULL);
}

enum call_end firefox_open_tab(struct browser *browser, const char *context, int64_t deadline,
			       struct tab **tab)
{
	AUTO_JSON cJSON *made = NULL;

	firefox_install_witness(browser);
	enum call_end end = browser_order(
		browser, "browsingContext.create",
		json_build("{type:'tab', userContext:%s}", firefox_context(context)), &made);
	while (end == ANSWERED && !(*tab = tab_find(browser, json_text(made, "context"))))
		end = browser_pump(browser, deadline);
	return end;
}

static cJSON *jar_of(const char *context)
{
	return json_build("{partition:{type:'storageKey', userContext:%s}}",
			  firefox_context(context));
}

static cJSON *as_stored(const cJSON *cookie)
{
	AUTO_FREE char *same_site = xstrdup(json_text(cookie, "sameSite"));
	bool is_stated = text_has_word("strict lax", same_site) ||
			 (text_equals(same_site, "none") && json_bool(cookie, "secure"));

	*same_site = (char)toupper((unsigned char)*same_site);
	return json_build(
		"{name:%j, value:%j, domain:%j, path:%j, httpOnly:%j, secure:%j, expires:%f,"
		" session:%b, sameSite:%s}",
		json_get(cookie, "name"), json_get(json_get(cookie, "value"), "value"),
		json_get(cookie, "domain"), json_get(cookie, "path"), json_get(cookie, "httpOnly"),
		json_get(cookie, "secure"), json_number(cookie, "expiry", -1),
		!json_get(cookie, "expiry"), is_stated ? same_site : NULL);
}

enum call_end firefox_get_cookies(struct browser *browser, const char *context, cJSON **cookies)
{
	AUTO_JSON cJSON *result = NULL;
	enum call_end end = browser_order(browser, "storage.getCookies", jar_of(context), &result);

	if (end == ANSWERED)
		*cookies = cJSON_CreateArray();
	JSON_EACH (cookie, json_get(result, "cookies"))
		cJSON_AddItemToArray(*cookies, as_stored(cookie));
	return end;
}

static cJSON *for_firefox(const cJSON *cookie)
{
	AUTO_FREE char *host = url_host(json_text(cookie, "url"));
	AUTO_FREE char *same_site = text_fold(json_text(cookie, "sameSite"));
	double expires = json_number(cookie, "expires", -1);

	return json_build("{name:%s, value:{type:'string', value:%s}, domain:%s, path:%s,"
			  " httpOnly:%b, secure:%b, sameSite:%s, expiry:%J}",
			  json_text(cookie, "name"), json_text(cookie, "value"),
			  *host ? host : json_text(cookie, "domain"),
			  json_string(cookie, "path") ? json_text(cookie, "path") : "/",
			  json_bool(cookie, "httpOnly"), json_bool(cookie, "secure"),
			  *same_site ? same_site : NULL,
			  expires >= 0 ? cJSON_CreateNumber((double)(int64_t)expires) : NULL);
}

enum call_end firefox_set_cookies(struct browser *browser, const char *context,
				  const cJSON *cookies)
{
	JSON_EACH (cookie, cookies) {
		cJSON *params = jar_of(context);

		json_set(params, "cookie", for_firefox(cookie));
		if (!cookie->next)
			return browser_order(browser, "storage.setCookie", params, NULL);
		browser_send(browser, NULL, "storage.setCookie", params);
	}
	return ANSWERED;
}

enum call_end firefox_clear_cookies(struct browser *browser, const char *context)
{
	return browser_order(browser, "storage.deleteCookies", jar_of(context), NULL);
}
