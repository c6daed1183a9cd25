/* Chrome's events about dialogs, errors, notices and files. */
#include "browser/chrome/chrome.h"

static void on_dialog(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_of_route(browser, session);
	const struct dialog dialog = {json_text(params, "type"), json_text(params, "message"),
				      json_text(params, "defaultPrompt")};

	if (frame)
		page_opened_dialog(browser, frame, &dialog);
}

static void add_words(struct buf *out, const cJSON *remote)
{
	const cJSON *value = json_get(remote, "value");
	AUTO_FREE char *printed = value && !cJSON_IsString(value) ? json_print(value) : NULL;

	if (out->length)
		buf_add_char(out, ' ');
	if (printed)
		buf_add_text(out, printed);
	else
		buf_add_text(out, value ? value->valuestring : json_text(remote, "description"));
}

static void on_console(struct browser *browser, const char *session, const cJSON *params)
{
	AUTO_BUF struct buf words = {0};

	(void)session;
	if (!text_has_word("error assert", json_text(params, "type")))
		return;
	JSON_EACH (argument, json_get(params, "args"))
		add_words(&words, argument);
	page_logged_error(browser, buf_text(&words));
}

static void on_exception(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *details = json_get(params, "exceptionDetails");
	AUTO_BUF struct buf words = {0};

	(void)session;
	if (text_starts(json_text(details, "url"), "chrome-extension://"))
		return;
	add_words(&words, json_get(details, "exception"));
	if (!words.length)
		buf_add_text(&words, json_text(details, "text"));
	page_threw(browser, buf_text(&words));
}

struct frame *chrome_sender(const struct browser *browser, const char *session, const cJSON *call)
{
	const struct web_worker *worker = worker_find(browser, session);
	int world = json_int(call, "executionContextId", -1);

	for (struct frame *frame = browser->frames; frame && !worker; frame = frame->next) {
		if (frame->agent_number == world && text_equals(frame->route, session))
			return frame;
	}
	return worker ? frame_of_worker(browser, worker) : NULL;
}

static void on_notice(struct browser *browser, const char *session, const cJSON *params)
{
	const char *payload = json_text(params, "payload");
	const struct frame *frame = chrome_sender(browser, session, params);
	struct error unparsed;
	AUTO_JSON cJSON *notice = json_parse(payload, strlen(payload), &unparsed);
	struct web_worker *worker = worker_find(browser, session);

	if (worker && worker->state == WORKER_STOPPED)
		worker->state = WORKER_RUNNING;
	if (frame)
		page_sent_notice(browser, frame, worker ? session : NULL, notice);
}

static void on_download(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	download_began(browser, frame_find(browser, json_text(params, "frameId")),
		       json_text(params, "guid"), json_text(params, "suggestedFilename"));
}

static void on_download_progress(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	if (!json_is(params, "state", "inProgress"))
		download_ended(browser, json_text(params, "guid"),
			       json_is(params, "state", "completed"));
}

static void on_chooser(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *node = json_get(params, "backendNodeId");

	page_opened_chooser(browser,
			    node ? json_build("{session:%s, node:%j}", session, node) : NULL,
			    json_is(params, "mode", "selectMultiple"));
}

static void on_drag(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	cJSON_Delete(browser->journal->dragged);
	browser->journal->dragged = json_copy(json_get(params, "data"));
}

const struct chrome_event page_events[] = {
	{"Page.javascriptDialogOpening", on_dialog},
	{"Page.fileChooserOpened", on_chooser},
	{"Input.dragIntercepted", on_drag},
	{"Runtime.consoleAPICalled", on_console},
	{"Runtime.exceptionThrown", on_exception},
	{"Runtime.bindingCalled", on_notice},
	{"Browser.downloadWillBegin", on_download},
	{"Browser.downloadProgress", on_download_progress},
	{NULL, NULL},
};
