/* Dialogs, errors, downloads and the agent's notices, on their way into the journal. */
#include "browser/events.h"
#include "browser/tabs.h"
#include "browser/traffic.h"

enum {
	LONGEST_MESSAGE = 16384 /* far beyond what a result shows, so no secret is cut unmasked */
};

static void on_dialog(struct browser *browser, const char *session, const cJSON *params)
{
	struct journal *journal = browser->journal;
	AUTO_JSON cJSON *announced = json_steal(&journal->announced);
	const char *message = json_text(params, "message");
	const char *answer = json_string(announced, "answer");
	bool leaving = json_is(params, "type", "beforeunload");
	bool accept = json_bool(announced, "accept");
	struct frame *frame = frame_of_session(browser, session);

	browser->changes++;
	replace_string(&journal->last_dialog, message);
	journal->dialog_used_at = 0;
	journal_add_effect(journal, json_build("{kind:'dialog', text:%s}", message));
	if (browser->hands_off)
		return;
	if (!announced && !journal->unannounced)
		journal->unannounced =
			leaving ? xstrdup("beforeunload (the page asked before leaving)")
				: xformat("%s \"%s\"", json_text(params, "type"), message);
	if (leaving && !accept && frame) {
		frame->navigation = NAVIGATION_NONE;
		frame->navigations++;
	}
	browser_send(browser, session, "Page.handleJavaScriptDialog",
		     json_build("{accept:%b, promptText:%s}", accept,
				answer ? answer : json_text(params, "defaultPrompt")));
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

static void add_message(struct browser *browser, const char *list, const struct buf *words)
{
	AUTO_FREE char *text = text_shorten(buf_text(words), LONGEST_MESSAGE);

	journal_add(browser->journal, list, json_build("{text:%s}", text));
}

static void on_console(struct browser *browser, const char *session, const cJSON *params)
{
	AUTO_BUF struct buf words = {0};

	(void)session;
	if (!text_has_word("error assert", json_text(params, "type")))
		return;
	JSON_EACH (argument, json_get(params, "args"))
		add_words(&words, argument);
	add_message(browser, "console", &words);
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
	add_message(browser, "errors", &words);
}

static bool is_agent(const struct browser *browser, const char *session, int world)
{
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->agent_number == world && text_equals(frame->session, session))
			return true;
	}
	return false;
}

static void on_notice(struct browser *browser, const char *session, const cJSON *params)
{
	struct journal *journal = browser->journal;
	const char *payload = json_text(params, "payload");
	struct error unparsed;

	if (!is_agent(browser, session, json_int(params, "executionContextId", -1)))
		return;
	AUTO_JSON cJSON *notice = json_parse(payload, strlen(payload), &unparsed);
	if (json_get(json_get(notice, "witness"), "copied"))
		browser->copied = true;
	else if (json_get(json_get(notice, "witness"), "outlives"))
		browser->deep_state = true;
	else if (json_get(notice, "witness"))
		traffic_hear_witness(journal, json_get(notice, "witness"));
	if (json_string(notice, "pasted"))
		replace_string(&journal->pasted, json_string(notice, "pasted"));
	if (json_string(notice, "typed"))
		replace_string(&journal->typed, json_string(notice, "typed"));
	if (json_is(notice, "input", "delivered"))
		journal->delivery =
			journal->delivery == DELIVERY_BLOCKED ? DELIVERY_CUT_SHORT : DELIVERY_MADE;
	else if (json_is(notice, "input", "blocked"))
		journal->delivery =
			journal->delivery >= DELIVERY_MADE ? DELIVERY_CUT_SHORT : DELIVERY_BLOCKED;
}

static void on_download(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_find(browser, json_text(params, "frameId"));
	const char *name = json_text(params, "suggestedFilename");

	(void)session;
	browser->changes++;
	if (frame && frame->navigation == NAVIGATION_REQUESTED)
		frame->navigation = NAVIGATION_NONE;
	journal_add(browser->journal, "downloads",
		    json_build("{name:%s, guid:%s, state:'inProgress', folder:%s}", name,
			       json_text(params, "guid"), browser->folder));
	journal_add_effect(browser->journal, json_build("{kind:'download', name:%s}", name));
}

static void on_download_progress(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	JSON_EACH (download, json_get(browser->journal->entries, "downloads")) {
		if (json_is(download, "guid", json_text(params, "guid")))
			json_set_string(download, "state", json_text(params, "state"));
	}
	browser->changes++;
}

static void on_chooser(struct browser *browser, const char *session, const cJSON *params)
{
	browser->changes++;
	cJSON_Delete(browser->journal->chooser);
	browser->journal->chooser = json_copy(params);
	json_set_string(browser->journal->chooser, "session", session);
}

static void on_drag(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	cJSON_Delete(browser->journal->dragged);
	browser->journal->dragged = json_copy(json_get(params, "data"));
}

/* A page written by script may never be closed, and so never load. */
static void on_written(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_find(browser, json_text(json_get(params, "frame"), "id"));

	(void)session;
	browser->changes++;
	if (frame) {
		frame->loaded = true;
		frame->loaded_at = clock_ms();
	}
}

static void on_unsupported(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	browser->changes++;
	if (!browser->unsupported)
		browser->unsupported = xstrdup(json_text(params, "words"));
}

static void on_cannot_wipe(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	(void)params;
	browser->cannot_wipe = true;
}

const struct event_route page_events[] = {
	{"Aite.unsupported", on_unsupported},
	{"Aite.cannotWipe", on_cannot_wipe},
	{"Page.javascriptDialogOpening", on_dialog},
	{"Page.documentOpened", on_written},
	{"Page.fileChooserOpened", on_chooser},
	{"Input.dragIntercepted", on_drag},
	{"Runtime.consoleAPICalled", on_console},
	{"Runtime.exceptionThrown", on_exception},
	{"Runtime.bindingCalled", on_notice},
	{"Browser.downloadWillBegin", on_download},
	{"Browser.downloadProgress", on_download_progress},
	{NULL, NULL},
};
