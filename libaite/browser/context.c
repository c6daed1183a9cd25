#include "browser/context.h"

#include "browser/events.h"
#include "browser/operations.h"
#include "browser/tabs.h"

enum {
	OPEN_MS = 20000
};

void context_take_downloads(struct browser *browser, const char *context)
{
	browser->can->take_downloads(browser, context);
}

enum call_end context_open_tab(struct browser *browser, const char *context, struct tab **tab)
{
	context_take_downloads(browser, context);
	enum call_end outcome = browser->can->open_tab(browser, context, clock_ms() + OPEN_MS, tab);

	return outcome == LATE
		       ? browser_trouble(browser, LOST, "%s opened no tab", browser->can->name)
		       : outcome;
}

enum call_end context_open(struct browser *browser, struct tab **tab)
{
	AUTO_FREE char *context = NULL;
	enum call_end outcome = browser->can->make_context(browser, &context);

	return outcome ? outcome : context_open_tab(browser, context, tab);
}

enum call_end contexts_dispose(struct browser *browser, const char *spared)
{
	AUTO_JSON cJSON *contexts = NULL;
	enum call_end outcome = browser->can->list_contexts(browser, &contexts);

	JSON_EACH (context, contexts) {
		if (text_equals(context->valuestring, spared))
			continue;
		for (struct tab *tab = browser->tabs; tab; tab = tab->next) {
			if (text_equals(tab->context, context->valuestring))
				tab_closed(browser, tab);
		}
		json_set(browser->credentials, context->valuestring, NULL);
		browser->can->drop_context(browser, context->valuestring);
	}
	return outcome;
}

enum call_end context_wipe(struct browser *browser, struct tab *tab)
{
	return browser->can->wipe(browser, tab);
}

enum call_end context_visit_blank(struct browser *browser, struct tab *tab, const char *origin)
{
	AUTO_FREE char *url = xformat("%s" BLANK_PATH, origin);
	struct arrival arrival;

	browser->can->serve_blank(browser, tab, true);
	enum call_end outcome = browser->can->navigate(browser, tab, url, &arrival);
	AUTO_FREE char *error = arrival.error;
	if (outcome == ANSWERED && error)
		outcome = browser_trouble(browser, GONE, "%s: %s", origin, error);
	if (outcome == ANSWERED)
		outcome = frame_await_load(browser, tab->main);
	browser->can->serve_blank(browser, tab, false);
	return outcome;
}

enum call_end browser_clear_clipboard(struct browser *browser, const struct tab *tab)
{
	/* A browser writes nothing unless it is given some data, and this kind no page asks for. */
	static const char script[] =
		"addEventListener('copy', (event) => { event.preventDefault();"
		" event.clipboardData.setData('application/x-aite', '-'); }, {once: true});"
		"document.execCommand('copy')";
	enum call_end end = browser->can->run_as_user(browser, tab, script);

	browser->copied = false;
	return end;
}

enum call_end context_cookies(struct browser *browser, const char *context, cJSON **cookies)
{
	return browser->can->get_cookies(browser, context, cookies);
}

enum call_end context_set_cookies(struct browser *browser, const char *context,
				  const cJSON *cookies)
{
	return json_first(cookies) ? browser->can->set_cookies(browser, context, cookies)
				   : ANSWERED;
}

void tab_set_viewport(struct browser *browser, const struct tab *tab)
{
	if (browser->width)
		browser->can->set_viewport(browser, tab);
}

void passkeys_attach(struct browser *browser, const struct tab *tab)
{
	browser->deep_state = true;
	browser->can->attach_passkeys(browser, tab);
}

struct tab *browser_current_tab(const struct browser *browser)
{
	return tab_find(browser, json_string(browser->memo, "tab"));
}
