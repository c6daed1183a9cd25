/* The table of operations over WebDriver BiDi, and those that are one command each, or none. */
#include "browser/firefox/firefox.h"
#include "core/base/file.h"

static int64_t load_deadline(const struct browser *browser)
{
	return clock_ms() + browser->load_timeout;
}

static char *product(struct browser *browser)
{
	return xformat("Firefox/%s", json_text(browser->greeting, "version"));
}

static void hear(struct browser *browser, const cJSON *message)
{
	static const struct firefox_event *const tables[] = {context_news, document_news,
							     script_news, network_news};
	const cJSON *params = json_get(message, "params");
	const cJSON *source = json_get(params, "source");
	struct frame *frame = frame_find(browser, json_string(source ? source : params, "context"));

	if (!browser->firefox)
		return;
	if (json_get(message, "id"))
		firefox_hear_reply(browser, json_int(message, "id", 0));
	if (json_string(message, "unanswered"))
		firefox_left_unanswered(browser, json_text(message, "unanswered"));
	for (size_t i = 0; params && i < COUNT_OF(tables); i++) {
		for (const struct firefox_event *event = tables[i]; event->method; event++) {
			if (json_is(message, "method", event->method))
				event->handle(browser, frame, params);
		}
	}
}

static void forget(struct browser *browser)
{
	AUTO_FREE struct firefox *own = browser->firefox;

	if (!own)
		return;
	cJSON_Delete(own->waiting);
	cJSON_Delete(own->contexts);
	cJSON_Delete(own->requests);
	cJSON_Delete(own->fetched);
	free(own->download);
	free(own->intercept);
	free(own->blank_intercept);
}

static void take_downloads(struct browser *browser, const char *context)
{
	AUTO_FREE char *folder = path_join(browser->folder, "downloads");
	struct error unmade;

	(void)context;
	folder_make(folder, 0700, &unmade);
	browser_send(
		browser, NULL, "browser.setDownloadBehavior",
		json_build("{downloadBehavior:{type:'allowed', destinationFolder:%s}}", folder));
}

static enum call_end run_as_user(struct browser *browser, const struct tab *tab, const char *script)
{
	return browser_call(browser, tab->route, "script.evaluate",
			    json_build("{expression:%s, target:{context:%s}, awaitPromise:false, "
				       "userActivation:true}",
				       script, tab->id),
			    load_deadline(browser), NULL);
}

static void answer_dialog(struct browser *browser, const struct frame *frame, bool accept,
			  const char *text)
{
	browser_send(browser, frame->route, "browsingContext.handleUserPrompt",
		     json_build("{context:%s, accept:%b, userText:%s}", frame->id, accept, text));
}

static enum call_end capture(struct browser *browser, const struct tab *tab, const cJSON *area,
			     int64_t deadline, cJSON **picture)
{
	AUTO_JSON cJSON *scroll = NULL;
	AUTO_JSON cJSON *clip = NULL;
	enum call_end end =
		area ? browser_call(
			       browser, tab->route, "script.evaluate",
			       json_build("{expression:'[scrollX, scrollY]', target:{context:%s, "
					  "sandbox:'aite'}, awaitPromise:false}",
					  tab->id),
			       deadline, &scroll)
		     : ANSWERED;
	const cJSON *across = json_first(json_get(json_get(scroll, "result"), "value"));

	if (across)
		clip = json_build("{type:'box', x:%f, y:%f, width:%j, height:%j}",
				  json_number(area, "x", 0) + json_number(across, "value", 0),
				  json_number(area, "y", 0) + json_number(across->next, "value", 0),
				  json_get(area, "width"), json_get(area, "height"));
	return end ? end
		   : browser_call(browser, tab->route, "browsingContext.captureScreenshot",
				  json_build("{context:%s, origin:%s, clip:%j}", tab->id,
					     clip ? "document" : "viewport", clip),
				  deadline, picture);
}

static enum call_end navigate(struct browser *browser, const struct tab *tab, const char *url,
			      struct arrival *arrival)
{
	AUTO_JSON cJSON *reply = NULL;
	const struct frame *frame = tab->main;
	char **download = &browser->firefox->download;

	replace_string(download, NULL);
	firefox_grant(browser, tab, url);
	browser_send(browser, tab->route, "browsingContext.navigate",
		     json_build("{context:%s, url:%s, wait:'interactive'}", tab->id, url));
	if (!arrival)
		return ANSWERED;
	enum call_end end = browser_await(browser, tab->route, load_deadline(browser), &reply);
	const char *error = end == GONE && !tab->gone ? firefox_error_name(browser->trouble) : NULL;
	const char *navigation = json_string(reply, "navigation");
	*arrival = (struct arrival){
		.error_status = text_equals(error, "net::ERR_HTTP_RESPONSE_CODE_FAILURE"),
		.is_download = text_equals(*download, navigation) || (error && *download),
		.same_document = !text_equals(frame->loader, navigation) &&
				 !(frame->navigation == NAVIGATION_STARTED &&
				   text_equals(frame->next_loader, navigation)),
	};
	replace_string(&arrival->error, error);
	return error ? ANSWERED : end;
}

/* BiDi does not list the history, so an entry is known only by its distance. */
static enum call_end history_entry(struct browser *browser, const struct tab *tab, int by,
				   cJSON **entry)
{
	(void)browser;
	(void)tab;
	*entry = json_build("{id:%d}", by);
	return ANSWERED;
}

static enum call_end travel(struct browser *browser, const struct tab *tab, const cJSON *entry)
{
	return browser_call(browser, tab->route,
			    entry ? "browsingContext.traverseHistory" : "browsingContext.reload",
			    json_build("{context:%s, delta:%j}", tab->id, json_get(entry, "id")),
			    load_deadline(browser), NULL);
}

/* Firefox can stop neither a load nor a script, but what comes next need not wait for them. */
static void unstick(struct browser *browser, const struct tab *tab)
{
	tab->main->navigation = NAVIGATION_NONE;
	firefox_hear_reply(browser, browser->firefox->under_way);
}

static void show_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "browsingContext.activate",
		     json_build("{context:%s}", tab->id));
}

static void close_tab(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "browsingContext.close",
		     json_build("{context:%s, promptUnload:true}", tab->id));
}

static void bypass_cache(struct browser *browser)
{
	browser_send(browser, NULL, "network.setCacheBehavior",
		     json_build("{cacheBehavior:'bypass'}"));
}

/* What follows has no need of most that it is given. */
#pragma GCC diagnostic ignored "-Wunused-parameter"

static void forget_history(struct browser *browser, const struct tab *tab)
{
}

/* Firefox always tells of a file chooser, and the agent of a drag. */
static void catch_always(struct browser *browser, const struct tab *tab, bool enabled)
{
}

static void attach_passkeys(struct browser *browser, const struct tab *tab)
{
	firefox_cannot(browser, "hold a virtual passkey");
}

static void compose(struct input *input, const char *text)
{
	firefox_cannot(input->browser, "type through an input method");
}

static void drag(struct input *input, const char *phase, struct point point, const cJSON *data,
		 int modifiers)
{
	firefox_cannot(input->browser, "drop files");
}

static enum call_end clear_storage(struct browser *browser, const struct tab *tab, int64_t deadline)
{
	firefox_cannot(browser, "clear every site's storage");
	return ANSWERED;
}

static void look_on(struct browser *browser, const struct tab *tab, const struct onlooker *onlooker)
{
	firefox_cannot(browser, "be recorded");
}

const struct operations firefox_operations = {
	.name = "Firefox",
	.product = product,
	.hear = hear,
	.forget = forget,
	.take_downloads = take_downloads,
	.run_as_user = run_as_user,
	.answer_dialog = answer_dialog,
	.capture = capture,
	.navigate = navigate,
	.history_entry = history_entry,
	.travel = travel,
	.forget_history = forget_history,
	.unstick = unstick,
	.show_tab = show_tab,
	.close_tab = close_tab,
	.bypass_cache = bypass_cache,
	.attach_passkeys = attach_passkeys,
	.compose = compose,
	.drag = drag,
	.clear_storage = clear_storage,
	.look_on = look_on,
	.catch_drags = catch_always,
	.catch_choosers = catch_always,
	.send = firefox_send,
	.follow = firefox_follow,
	.make_context = firefox_make_context,
	.list_contexts = firefox_list_contexts,
	.drop_context = firefox_drop_context,
	.open_tab = firefox_open_tab,
	.get_cookies = firefox_get_cookies,
	.set_cookies = firefox_set_cookies,
	.clear_cookies = firefox_clear_cookies,
	.set_viewport = firefox_set_viewport,
	.set_climate = firefox_set_climate,
	.allow = firefox_allow,
	.set_offline = firefox_set_offline,
	.send_script = firefox_send_script,
	.value_in = firefox_value_in,
	.make_world = firefox_make_world,
	.name_frame = firefox_name_frame,
	.give_files = firefox_give_files,
	.keep_time = firefox_keep_time,
	.use_mouse = firefox_use_mouse,
	.use_key = firefox_use_key,
	.insert_text = firefox_insert_text,
	.touch = firefox_touch,
	.paste = firefox_paste,
	.serve_blank = firefox_serve_blank,
	.intercept = firefox_intercept,
	.release = firefox_release,
	.fulfil = firefox_fulfil,
	.refuse = firefox_refuse,
};
