/* The table of operations over Chrome's DevTools protocol, and those that are one call each. */
#include "browser/agent.h"
#include "browser/chrome/chrome.h"

static int64_t load_deadline(const struct browser *browser)
{
	return clock_ms() + browser->load_timeout;
}

static enum call_end navigate(struct browser *browser, const struct tab *tab, const char *url,
			      struct arrival *arrival)
{
	AUTO_JSON cJSON *reply = NULL;

	if (!arrival) {
		browser_send(browser, tab->session, "Page.navigate", json_build("{url:%s}", url));
		return ANSWERED;
	}
	enum call_end end =
		browser_call(browser, tab->session, "Page.navigate", json_build("{url:%s}", url),
			     load_deadline(browser), &reply);
	*arrival = (struct arrival){
		.error_status = json_is(reply, "errorText", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"),
		.is_download = json_bool(reply, "isDownload"),
		.same_document = !json_string(reply, "loaderId"),
	};
	replace_string(&arrival->error, json_string(reply, "errorText"));
	return end;
}

static enum call_end history_entry(struct browser *browser, const struct tab *tab, int by,
				   cJSON **entry)
{
	AUTO_JSON cJSON *history = NULL;
	enum call_end end = browser_call(browser, tab->session, "Page.getNavigationHistory", NULL,
					 load_deadline(browser), &history);
	int place = json_int(history, "currentIndex", 0) + by;

	*entry = json_copy(cJSON_GetArrayItem(json_get(history, "entries"), place));
	if (*entry)
		json_set_bool(*entry, "first", place == 0);
	return end;
}

static enum call_end travel(struct browser *browser, const struct tab *tab, const cJSON *entry)
{
	return browser_call(
		browser, tab->session, entry ? "Page.navigateToHistoryEntry" : "Page.reload",
		json_build("{entryId:%j}", json_get(entry, "id")), load_deadline(browser), NULL);
}

static void forget_history(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->session, "Page.resetNavigationHistory", NULL);
}

static void unstick(struct browser *browser, const struct tab *tab)
{
	bool is_loading = tab->main->navigation != NAVIGATION_NONE || !tab->main->loaded;

	browser->deep_state = true;
	browser_call(browser, tab->session,
		     is_loading ? "Page.stopLoading" : "Runtime.terminateExecution", NULL, 0, NULL);
	tab->main->navigation = NAVIGATION_NONE;
}

static void show_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->session, "Page.bringToFront", NULL);
}

static void close_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->session, "Page.close", NULL);
}

static enum call_end clear_cookies(struct browser *browser, const char *context)
{
	return browser_order(browser, "Storage.clearCookies",
			     json_build("{browserContextId:%s}", *context ? context : NULL), NULL);
}

/* An origin that names no site stands for all of them. */
static enum call_end clear_storage(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	return browser_call(browser, tab->session, "Storage.clearDataForOrigin",
			    json_build("{origin:'*', storageTypes:'local_storage,indexeddb'}"),
			    deadline, NULL);
}

static enum call_end paste(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	return browser_call(browser, tab->session, "Input.dispatchKeyEvent",
			    json_build("{type:'rawKeyDown', commands:['paste']}"), deadline, NULL);
}

static void catch_drags(struct browser *browser, const struct tab *tab, bool enabled)
{
	browser_send(browser, tab->session, "Input.setInterceptDrags",
		     json_build("{enabled:%b}", enabled));
}

static void catch_choosers(struct browser *browser, const struct tab *tab, bool enabled)
{
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->tab == tab && !frame->gone)
			browser_send(browser, frame->session, "Page.setInterceptFileChooserDialog",
				     json_build("{enabled:%b}", enabled));
	}
}

static enum call_end give_files(struct browser *browser, struct frame *frame, int handle,
				const cJSON *files, int64_t deadline)
{
	const cJSON *chooser = frame ? NULL : browser->journal->chooser;
	AUTO_FREE char *object = NULL;
	enum call_end end =
		frame ? agent_object(browser, frame, handle, deadline, &object) : ANSWERED;

	if (end != ANSWERED)
		return end;
	return browser_call(browser, frame ? frame->session : json_text(chooser, "session"),
			    "DOM.setFileInputFiles",
			    json_build("{objectId:%s, backendNodeId:%j, files:%j}", object,
				       json_get(chooser, "backendNodeId"), files),
			    deadline, NULL);
}

const struct operations chrome_operations = {
	.product = chrome_product,
	.navigate = navigate,
	.history_entry = history_entry,
	.travel = travel,
	.forget_history = forget_history,
	.unstick = unstick,
	.show_tab = show_tab,
	.close_tab = close_tab,
	.clear_cookies = clear_cookies,
	.clear_storage = clear_storage,
	.paste = paste,
	.catch_drags = catch_drags,
	.catch_choosers = catch_choosers,
	.give_files = give_files,
	.set_climate = chrome_set_climate,
	.allow = chrome_allow,
	.preload = chrome_preload,
	.set_offline = chrome_set_offline,
	.intercept = chrome_intercept,
	.release = chrome_release,
	.fulfil = chrome_fulfil,
	.refuse = chrome_refuse,
	.read_reply = chrome_read_reply,
	.bypass_cache = chrome_bypass_cache,
	.look_on = chrome_look_on,
};
