/* The table of operations over Chrome's DevTools protocol, and those that are one call each. */
#include <sys/param.h>

#include "browser/chrome/chrome.h"

static int64_t load_deadline(const struct browser *browser)
{
	return clock_ms() + browser->load_timeout;
}

static void send_command(struct browser *browser, const char *route, cJSON *command)
{
	json_set_string(command, "sessionId", route);
	browser_write(browser, command);
}

static void hear(struct browser *browser, const cJSON *message)
{
	static const struct chrome_event *const tables[] = {
		network_events, document_events,  target_events, page_events,
		passkey_events, intercept_events, code_events};
	const char *method = json_string(message, "method");
	const char *session = json_text(message, "sessionId");
	const cJSON *params = json_get(message, "params");

	for (size_t i = 0; method && i < COUNT_OF(tables); i++) {
		for (const struct chrome_event *event = tables[i]; event->method; event++) {
			if (text_equals(event->method, method))
				event->handle(browser, session, params);
		}
	}
	if (method && browser->onlooker)
		chrome_tell_onlooker(browser, session, method, params);
}

static enum call_end run_as_user(struct browser *browser, const struct tab *tab, const char *script)
{
	return browser_call(browser, tab->route, "Runtime.evaluate",
			    json_build("{expression:%s, userGesture:true}", script),
			    load_deadline(browser), NULL);
}

static void answer_dialog(struct browser *browser, const struct frame *frame, bool accept,
			  const char *text)
{
	browser_send(browser, frame->route, "Page.handleJavaScriptDialog",
		     json_build("{accept:%b, promptText:%s}", accept, text));
}

/* Chrome wants it from the page's top. The scale leaves one pixel for each of the page's own. */
static enum call_end clip_to(struct browser *browser, const struct tab *tab, const cJSON *area,
			     int64_t deadline, cJSON *params)
{
	AUTO_JSON cJSON *metrics = NULL;
	enum call_end outcome = browser_call(browser, tab->route, "Page.getLayoutMetrics", NULL,
					     deadline, &metrics);
	const cJSON *view = json_get(metrics, "cssLayoutViewport");
	double x = json_number(area, "x", 0);
	double y = json_number(area, "y", 0);
	double width = json_number(area, "width", json_number(view, "clientWidth", 1));
	double height = json_number(area, "height", json_number(view, "clientHeight", 1));

	json_set_bool(params, "captureBeyondViewport",
		      x < 0 || y < 0 || x + width > json_number(view, "clientWidth", 0) ||
			      y + height > json_number(view, "clientHeight", 0));
	json_set(params, "clip",
		 json_build("{x:%f, y:%f, width:%f, height:%f, scale:%f}",
			    x + json_number(view, "pageX", 0), y + json_number(view, "pageY", 0),
			    width, height, 1.0 / MAX(browser->density, 1)));
	return outcome;
}

static enum call_end capture(struct browser *browser, const struct tab *tab, const cJSON *area,
			     int64_t deadline, cJSON **picture)
{
	AUTO_JSON cJSON *params = json_build("{optimizeForSpeed:true}");
	enum call_end outcome =
		area || browser->density ? clip_to(browser, tab, area, deadline, params) : ANSWERED;

	return outcome ? outcome
		       : browser_call(browser, tab->route, "Page.captureScreenshot",
				      json_steal(&params), deadline, picture);
}

static enum call_end navigate(struct browser *browser, const struct tab *tab, const char *url,
			      struct arrival *arrival)
{
	AUTO_JSON cJSON *reply = NULL;

	if (!arrival) {
		browser_send(browser, tab->route, "Page.navigate", json_build("{url:%s}", url));
		return ANSWERED;
	}
	enum call_end end =
		browser_call(browser, tab->route, "Page.navigate", json_build("{url:%s}", url),
			     load_deadline(browser), &reply);
	*arrival = (struct arrival){
		.error_status = json_is(reply, "errorText", "net::ERR_HTTP_RESPONSE_CODE_FAILURE"),
		.is_download = json_bool(reply, "isDownload"),
		.same_document = !json_string(reply, "loaderId"),
	};
	replace_string(&arrival->error, json_string(reply, "errorText"));
	if (!arrival->error)
		frame_will_arrive(browser, tab->main, json_string(reply, "loaderId"));
	return end;
}

static enum call_end history_entry(struct browser *browser, const struct tab *tab, int by,
				   cJSON **entry)
{
	AUTO_JSON cJSON *history = NULL;
	enum call_end end = browser_call(browser, tab->route, "Page.getNavigationHistory", NULL,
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
		browser, tab->route, entry ? "Page.navigateToHistoryEntry" : "Page.reload",
		json_build("{entryId:%j}", json_get(entry, "id")), load_deadline(browser), NULL);
}

static void forget_history(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "Page.resetNavigationHistory", NULL);
}

static void unstick(struct browser *browser, const struct tab *tab)
{
	bool is_loading = tab->main->navigation != NAVIGATION_NONE || !tab->main->loaded;

	browser->deep_state = true;
	browser_call(browser, tab->route,
		     is_loading ? "Page.stopLoading" : "Runtime.terminateExecution", NULL, 0, NULL);
	tab->main->navigation = NAVIGATION_NONE;
}

static void show_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "Page.bringToFront", NULL);
}

static void close_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "Page.close", NULL);
}

/* An origin that names no site stands for all of them. */
static enum call_end clear_storage(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	return browser_call(browser, tab->route, "Storage.clearDataForOrigin",
			    json_build("{origin:'*', storageTypes:'local_storage,indexeddb'}"),
			    deadline, NULL);
}

static enum call_end paste(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	return browser_call(browser, tab->route, "Input.dispatchKeyEvent",
			    json_build("{type:'rawKeyDown', commands:['paste']}"), deadline, NULL);
}

static void catch_drags(struct browser *browser, const struct tab *tab, bool enabled)
{
	browser_send(browser, tab->route, "Input.setInterceptDrags",
		     json_build("{enabled:%b}", enabled));
}

static void catch_choosers(struct browser *browser, const struct tab *tab, bool enabled)
{
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->tab == tab && !frame->gone)
			browser_send(browser, frame->route, "Page.setInterceptFileChooserDialog",
				     json_build("{enabled:%b}", enabled));
	}
}

const struct operations chrome_operations = {
	.name = "Chrome",
	.send = send_command,
	.hear = hear,
	.run_as_user = run_as_user,
	.answer_dialog = answer_dialog,
	.capture = capture,
	.follow = chrome_follow,
	.make_context = chrome_make_context,
	.list_contexts = chrome_list_contexts,
	.drop_context = chrome_drop_context,
	.open_tab = chrome_open_tab,
	.take_downloads = chrome_take_downloads,
	.wipe = chrome_wipe,
	.get_cookies = chrome_get_cookies,
	.set_cookies = chrome_set_cookies,
	.attach_passkeys = chrome_attach_passkeys,
	.send_script = chrome_send_script,
	.value_in = chrome_value_in,
	.make_world = chrome_make_world,
	.name_frame = chrome_name_frame,
	.waits_for_load = chrome_waits_for_load,
	.use_mouse = chrome_use_mouse,
	.use_key = chrome_use_key,
	.insert_text = chrome_insert_text,
	.compose = chrome_compose,
	.touch = chrome_touch,
	.drag = chrome_drag,
	.hold_tab = chrome_hold_tab,
	.set_viewport = chrome_set_viewport,
	.serve_blank = chrome_serve_blank,
	.product = chrome_product,
	.ask_worker = chrome_ask_worker,
	.navigate = navigate,
	.history_entry = history_entry,
	.travel = travel,
	.forget_history = forget_history,
	.unstick = unstick,
	.show_tab = show_tab,
	.close_tab = close_tab,
	.clear_cookies = chrome_clear_cookies,
	.clear_storage = clear_storage,
	.paste = paste,
	.catch_drags = catch_drags,
	.catch_choosers = catch_choosers,
	.give_files = chrome_give_files,
	.set_climate = chrome_set_climate,
	.allow = chrome_allow,
	.keep_time = chrome_keep_time,
	.set_offline = chrome_set_offline,
	.intercept = chrome_intercept,
	.release = chrome_release,
	.fulfil = chrome_fulfil,
	.refuse = chrome_refuse,
	.read_reply = chrome_read_reply,
	.bypass_cache = chrome_bypass_cache,
	.read_answer = chrome_read_answer,
	.read_resources = chrome_read_resources,
	.measure_code = chrome_measure_code,
	.read_code = chrome_read_code,
	.look_on = chrome_look_on,
};
