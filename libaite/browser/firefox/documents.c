/* Firefox's events about navigation, dialogs and files. */
#include "browser/firefox/firefox.h"
#include "core/base/file.h"
#include "core/base/hash.h"

static bool is_coming(const struct frame *frame, const cJSON *params)
{
	return frame && frame->navigation == NAVIGATION_STARTED &&
	       json_is(params, "navigation", frame->next_loader);
}

/* The request that failed has told of Firefox's error page already. */
static bool is_error_page(const cJSON *params)
{
	return text_starts(json_text(params, "url"), "about:neterror");
}

static void on_started(struct browser *browser, struct frame *frame, const cJSON *params)
{
	if (!frame || is_error_page(params))
		return;
	frame_set_out(browser, frame, json_text(params, "navigation"));
}

static void on_committed(struct browser *browser, struct frame *frame, const cJSON *params)
{
	const struct document document = {.url = json_text(params, "url"),
					  .loader = json_text(params, "navigation")};

	if (frame && !text_equals(frame->loader, document.loader) && !is_error_page(params))
		frame_arrived(browser, frame, &document);
}

static void on_load(struct browser *browser, struct frame *frame, const cJSON *params)
{
	if (is_coming(frame, params))
		on_committed(browser, frame, params);
	frame_loaded(browser, frame);
}

static void on_abandoned(struct browser *browser, struct frame *frame, const cJSON *params)
{
	if (is_coming(frame, params))
		frame_stopped(browser, frame);
}

static void on_moved_within(struct browser *browser, struct frame *frame, const cJSON *params)
{
	on_abandoned(browser, frame, params);
	frame_moved_within(browser, frame, json_text(params, "url"));
}

static void on_prompt(struct browser *browser, struct frame *frame, const cJSON *params)
{
	const struct dialog dialog = {json_text(params, "type"), json_text(params, "message"),
				      json_text(params, "defaultValue")};

	if (frame)
		page_opened_dialog(browser, frame, &dialog);
	else /* a page that is being put away may not ask to stay */
		browser_send(browser, NULL, "browsingContext.handleUserPrompt",
			     json_build("{context:%s, accept:%b}", json_text(params, "context"),
					text_equals(dialog.type, "beforeunload")));
}

static char *download_id(const cJSON *params)
{
	const char *url = json_text(params, "url");

	return xformat("%s-%08x", json_text(params, "navigation"), hash_bytes(url, strlen(url)));
}

static void on_download(struct browser *browser, struct frame *frame, const cJSON *params)
{
	AUTO_FREE char *id = download_id(params);

	download_began(browser, frame, id, json_text(params, "suggestedFilename"));
	replace_string(&browser->firefox->download, json_text(params, "navigation"));
	on_abandoned(browser, frame, params);
}

static void on_downloaded(struct browser *browser, struct frame *frame, const cJSON *params)
{
	AUTO_FREE char *id = download_id(params);
	AUTO_FREE char *path = xformat("%s/downloads/%s", browser->folder, id);

	(void)frame;
	download_ended(browser, id,
		       json_is(params, "status", "complete") &&
			       rename(json_text(params, "filepath"), path) == 0);
}

static void on_chooser(struct browser *browser, struct frame *frame, const cJSON *params)
{
	const char *element = json_string(json_get(params, "element"), "sharedId");

	if (frame && element)
		page_opened_chooser(
			browser,
			json_build("{context:%s, element:{sharedId:%s}}", frame->id, element),
			json_bool(params, "multiple"));
}

const struct firefox_event document_news[] = {
	{"browsingContext.navigationStarted", on_started},
	{"browsingContext.navigationCommitted", on_committed},
	{"browsingContext.load", on_load},
	{"browsingContext.navigationFailed", on_abandoned},
	{"browsingContext.navigationAborted", on_abandoned},
	{"browsingContext.fragmentNavigated", on_moved_within},
	{"browsingContext.historyUpdated", on_moved_within},
	{"browsingContext.userPromptOpened", on_prompt},
	{"browsingContext.downloadWillBegin", on_download},
	{"browsingContext.downloadEnd", on_downloaded},
	{"input.fileDialogOpened", on_chooser},
	{NULL, NULL},
};
