#include "browser/context.h"

#include "browser/events.h"
#include "browser/tabs.h"
#include "core/base/file.h"

enum {
	WIPE_MS = 2000,
	OPEN_MS = 20000,
};

static const char BLANK_PATH[] = "/.aite-blank";

/* Chrome wants the profile's own context left unnamed. */
static const char *named(const char *context)
{
	return *context ? context : NULL;
}

void context_take_downloads(struct browser *browser, const char *context)
{
	AUTO_FREE char *folder = path_join(browser->folder, "downloads");

	browser_send(browser, NULL, "Browser.setDownloadBehavior",
		     json_build("{behavior:'allowAndName', browserContextId:%s, downloadPath:%s,"
				" eventsEnabled:true}",
				named(context), folder));
}

enum call_end context_open_tab(struct browser *browser, const char *context, struct tab **tab)
{
	AUTO_JSON cJSON *made = NULL;
	int64_t deadline = clock_ms() + OPEN_MS;

	context_take_downloads(browser, context);
	enum call_end outcome = browser_order(
		browser, "Target.createTarget",
		json_build("{url:'about:blank', browserContextId:%s}", named(context)), &made);
	while (outcome == ANSWERED && !(*tab = tab_find(browser, json_text(made, "targetId"))))
		outcome = browser_pump(browser, deadline);
	/* A navigation that overtakes the tab's set-up can crash its renderer. */
	if (outcome == ANSWERED)
		outcome = browser_call(browser, (*tab)->session, "Page.getFrameTree", NULL,
				       deadline, NULL);
	return outcome == LATE ? browser_trouble(browser, LOST, "Chrome opened no tab") : outcome;
}

enum call_end context_open(struct browser *browser, struct tab **tab)
{
	AUTO_JSON cJSON *made = NULL;
	cJSON *params = json_build("{proxyServer:%s, proxyBypassList:%s}", browser->proxy,
				   browser->proxy ? "<-loopback>" : NULL);
	enum call_end outcome =
		browser_order(browser, "Target.createBrowserContext", params, &made);

	return outcome ? outcome
		       : context_open_tab(browser, json_text(made, "browserContextId"), tab);
}

enum call_end contexts_dispose(struct browser *browser, const char *spared)
{
	AUTO_JSON cJSON *listed = NULL;
	enum call_end outcome = browser_order(browser, "Target.getBrowserContexts", NULL, &listed);

	JSON_EACH (context, json_get(listed, "browserContextIds")) {
		if (text_equals(context->valuestring, spared))
			continue;
		for (struct tab *tab = browser->tabs; tab; tab = tab->next) {
			if (!text_equals(tab->context, context->valuestring))
				continue;
			tab->gone = true;
			frame_mark_gone(browser, tab->main);
		}
		json_set(browser->credentials, context->valuestring, NULL);
		browser_send(browser, NULL, "Target.disposeBrowserContext",
			     json_build("{browserContextId:%j}", context));
	}
	return outcome;
}

/*
 * The page leaves first, since it may store something as it goes. It leaves by its own script:
 * Chrome would give the blank page a new process, and the next page another.
 */
static enum call_end leave_page(struct browser *browser, struct tab *tab, int64_t deadline)
{
	int before = tab->main->navigations;
	enum call_end outcome = ANSWERED;

	browser_send(browser, tab->session, "Emulation.setScriptExecutionDisabled",
		     json_build("{value:true}"));
	browser_send(browser, tab->session, "Runtime.evaluate",
		     json_build("{expression:%s}", "name = ''; location.replace('about:blank')"));
	while (outcome == ANSWERED && tab->main->navigations == before)
		outcome = browser_pump(browser, deadline);
	if (outcome == ANSWERED && !text_equals(tab->main->url, "about:blank"))
		return browser_trouble(browser, GONE, "the page would not leave");
	return outcome;
}

static void on_wiped(struct browser *browser, const char *session, const cJSON *result)
{
	(void)session;
	browser->wipes_left--;
	browser->deep_state |= !result || json_get(result, "exceptionDetails");
}

enum call_end context_wipe(struct browser *browser, struct tab *tab)
{
	/* An origin that names no site stands for all of them. */
	static const char *const steps[][2] = {
		{"Emulation.setScriptExecutionDisabled", "{value:false}"},
		{"Network.clearBrowserCookies", "{}"},
		{"Network.clearBrowserCache", "{}"},
		{"Storage.clearDataForOrigin", "{origin:'*', storageTypes:'all'}"},
	};
	int64_t deadline = clock_ms() + WIPE_MS;
	enum call_end outcome = leave_page(browser, tab, deadline);

	browser_drop_pending(browser);
	browser->wipes_left = COUNT_OF(steps) + 1;
	for (size_t i = 0; outcome == ANSWERED && i < COUNT_OF(steps); i++)
		browser_send_then(browser, tab->session, steps[i][0], json_build(steps[i][1]),
				  on_wiped);
	/* Chrome's own process may not have the blank page in the history before its load. */
	while (outcome == ANSWERED && !tab->main->loaded)
		outcome = browser_pump(browser, deadline);
	if (outcome == ANSWERED)
		browser_send_then(browser, tab->session, "Page.resetNavigationHistory", NULL,
				  on_wiped);
	while (outcome == ANSWERED && browser->wipes_left > 0)
		outcome = browser_pump(browser, deadline);
	browser_drop_pending(browser);
	if (outcome == ANSWERED && browser->deep_state)
		return browser_trouble(browser, GONE, "Chrome refused to wipe the tab");
	return outcome;
}

bool context_answers_blank(struct browser *browser, const char *session, const char *method,
			   const cJSON *params)
{
	if (!text_equals(method, "Fetch.requestPaused") ||
	    !text_ends(json_text(json_get(params, "request"), "url"), BLANK_PATH))
		return false;
	/* The body is <link rel=icon href=data:,> so that Chrome asks the server for no icon. */
	browser_send(browser, session, "Fetch.fulfillRequest",
		     json_build("{requestId:%s, responseCode:200, body:%s,"
				" responseHeaders:[{name:'Content-Type', value:'text/html'}]}",
				json_text(params, "requestId"),
				"PGxpbmsgcmVsPWljb24gaHJlZj1kYXRhOiw+"));
	return true;
}

enum call_end context_visit_blank(struct browser *browser, struct tab *tab, const char *origin)
{
	AUTO_FREE char *url = xformat("%s%s", origin, BLANK_PATH);
	AUTO_JSON cJSON *reply = NULL;

	if (!browser->interceptor)
		browser_send(browser, tab->session, "Fetch.enable",
			     json_build("{patterns:[{urlPattern:%s}]}", "*/.aite-blank"));
	browser_send(browser, tab->session, "Network.setBypassServiceWorker",
		     json_build("{bypass:true}"));
	enum call_end outcome =
		browser_call(browser, tab->session, "Page.navigate", json_build("{url:%s}", url),
			     clock_ms() + OPEN_MS, &reply);
	if (outcome == ANSWERED && json_string(reply, "errorText"))
		outcome = browser_trouble(browser, GONE, "%s: %s", origin,
					  json_text(reply, "errorText"));
	if (outcome == ANSWERED)
		outcome = frame_await_load(browser, tab->main);
	browser_send(browser, tab->session, "Network.setBypassServiceWorker",
		     json_build("{bypass:false}"));
	if (!browser->interceptor)
		browser_send(browser, tab->session, "Fetch.disable", NULL);
	return outcome;
}

enum call_end browser_clear_clipboard(struct browser *browser, const struct tab *tab)
{
	/* Chrome writes nothing unless it is given some data, and this kind no page asks for. */
	static const char script[] =
		"addEventListener('copy', (event) => { event.preventDefault();"
		" event.clipboardData.setData('application/x-aite', '-'); }, {once: true});"
		"document.execCommand('copy')";
	enum call_end end = browser_call(browser, tab->session, "Runtime.evaluate",
					 json_build("{expression:%s, userGesture:true}", script),
					 clock_ms() + WIPE_MS, NULL);

	browser->copied = false;
	return end;
}

/* A profile's own context has an id in its tabs, but Storage does not accept it. */
static enum call_end order_storage(struct browser *browser, const char *method, const char *context,
				   cJSON *params, cJSON **result)
{
	json_set_string(params, "browserContextId", named(context));
	return browser_order(browser, method, params, result);
}

enum call_end context_cookies(struct browser *browser, const char *context, cJSON **cookies)
{
	AUTO_JSON cJSON *result = NULL;
	enum call_end outcome = order_storage(browser, "Storage.getCookies", context,
					      cJSON_CreateObject(), &result);

	if (outcome == ANSWERED)
		*cookies = cJSON_DetachItemFromObjectCaseSensitive(result, "cookies");
	return outcome;
}

enum call_end context_set_cookies(struct browser *browser, const char *context,
				  const cJSON *cookies)
{
	if (!json_first(cookies))
		return ANSWERED;
	return order_storage(browser, "Storage.setCookies", context,
			     json_build("{cookies:%j}", cookies), NULL);
}

struct tab *browser_current_tab(const struct browser *browser)
{
	return tab_find(browser, json_string(browser->memo, "tab"));
}
