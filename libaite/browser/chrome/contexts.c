/* Contexts and their tabs: making them, wiping them, and their cookies. */
#include "browser/chrome/chrome.h"
#include "core/base/file.h"

enum {
	WIPE_MS = 2000
};

/* Chrome wants the profile's own context left unnamed. */
static const char *named(const char *context)
{
	return *context ? context : NULL;
}

void chrome_take_downloads(struct browser *browser, const char *context)
{
	AUTO_FREE char *folder = path_join(browser->folder, "downloads");

	browser_send(browser, NULL, "Browser.setDownloadBehavior",
		     json_build("{behavior:'allowAndName', browserContextId:%s, downloadPath:%s,"
				" eventsEnabled:true}",
				named(context), folder));
}

enum call_end chrome_open_tab(struct browser *browser, const char *context, int64_t deadline,
			      struct tab **tab)
{
	AUTO_JSON cJSON *made = NULL;
	enum call_end outcome = browser_order(
		browser, "Target.createTarget",
		json_build("{url:'about:blank', browserContextId:%s}", named(context)), &made);

	while (outcome == ANSWERED && !(*tab = tab_find(browser, json_text(made, "targetId"))))
		outcome = browser_pump(browser, deadline);
	/* A navigation that overtakes the tab's set-up can crash its renderer. */
	return outcome ? outcome
		       : browser_call(browser, (*tab)->route, "Page.getFrameTree", NULL, deadline,
				      NULL);
}

enum call_end chrome_make_context(struct browser *browser, char **context)
{
	AUTO_JSON cJSON *made = NULL;
	cJSON *params = json_build("{proxyServer:%s, proxyBypassList:%s}", browser->proxy,
				   browser->proxy ? "<-loopback>" : NULL);
	enum call_end outcome =
		browser_order(browser, "Target.createBrowserContext", params, &made);

	*context = xstrdup(json_text(made, "browserContextId"));
	return outcome;
}

enum call_end chrome_list_contexts(struct browser *browser, cJSON **contexts)
{
	AUTO_JSON cJSON *listed = NULL;
	enum call_end outcome = browser_order(browser, "Target.getBrowserContexts", NULL, &listed);

	*contexts = json_copy(json_get(listed, "browserContextIds"));
	return outcome;
}

void chrome_drop_context(struct browser *browser, const char *context)
{
	cJSON *params = json_build("{browserContextId:%s}", context);

	/* Its pages may send something as they go, which the net must still be there to catch. */
	if (browser->is_netted)
		browser_order(browser, "Target.disposeBrowserContext", params, NULL);
	else
		browser_send(browser, NULL, "Target.disposeBrowserContext", params);
}

/*
 * The page leaves first, since it may store something as it goes. It leaves by its own script:
 * Chrome would give the blank page a new process, and the next page another.
 */
static enum call_end leave_page(struct browser *browser, struct tab *tab, int64_t deadline)
{
	int before = tab->main->navigations;
	enum call_end outcome = ANSWERED;

	browser_send(browser, tab->route, "Emulation.setScriptExecutionDisabled",
		     json_build("{value:true}"));
	browser_send(browser, tab->route, "Runtime.evaluate",
		     json_build("{expression:%s}", "name = ''; location.replace('about:blank')"));
	while (outcome == ANSWERED && tab->main->navigations == before)
		outcome = browser_pump(browser, deadline);
	if (outcome == ANSWERED && !text_equals(tab->main->url, "about:blank"))
		return browser_trouble(browser, GONE, "the page would not leave");
	return outcome;
}

static void on_wiped(struct browser *browser, const struct reply *reply)
{
	browser->deep_state |= reply->error != NULL;
}

static void wipe_step(struct browser *browser, const struct tab *tab, const char *method,
		      cJSON *params)
{
	browser_send(browser, tab->route, method, params);
	browser_then(browser, on_wiped, NULL);
}

enum call_end chrome_wipe(struct browser *browser, struct tab *tab)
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
	for (size_t i = 0; outcome == ANSWERED && i < COUNT_OF(steps); i++)
		wipe_step(browser, tab, steps[i][0], json_build(steps[i][1]));
	/* Chrome's own process may not have the blank page in the history before its load. */
	while (outcome == ANSWERED && !tab->main->loaded)
		outcome = browser_pump(browser, deadline);
	if (outcome == ANSWERED)
		wipe_step(browser, tab, "Page.resetNavigationHistory", NULL);
	while (outcome == ANSWERED && browser->pending)
		outcome = browser_pump(browser, deadline);
	browser_drop_pending(browser);
	if (outcome == ANSWERED && browser->deep_state)
		return browser_trouble(browser, GONE, "Chrome refused to wipe the tab");
	return outcome;
}

/* A profile's own context has an id in its tabs, but Storage does not accept it. */
enum call_end chrome_get_cookies(struct browser *browser, const char *context, cJSON **cookies)
{
	AUTO_JSON cJSON *result = NULL;
	enum call_end outcome =
		browser_order(browser, "Storage.getCookies",
			      json_build("{browserContextId:%s}", named(context)), &result);

	if (outcome == ANSWERED)
		*cookies = cJSON_DetachItemFromObjectCaseSensitive(result, "cookies");
	return outcome;
}

enum call_end chrome_set_cookies(struct browser *browser, const char *context, const cJSON *cookies)
{
	return browser_order(
		browser, "Storage.setCookies",
		json_build("{cookies:%j, browserContextId:%s}", cookies, named(context)), NULL);
}

enum call_end chrome_clear_cookies(struct browser *browser, const char *context)
{
	return browser_order(browser, "Storage.clearCookies",
			     json_build("{browserContextId:%s}", named(context)), NULL);
}
