/* Navigation, dialogs, downloads and pictures. */
#include "browser/firefox/interpreter.h"
#include "core/base/file.h"
#include "core/base/hash.h"

static cJSON *frame_of(struct interpreter *self, const cJSON *params)
{
	return frame_known(self, json_text(params, "context"));
}

static void on_started(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);

	if (!frame || text_starts(json_text(params, "url"), "about:neterror"))
		return;
	json_set_string(frame, "coming", json_text(params, "navigation"));
	announce(self, frame, "Page.frameStartedNavigating",
		 json_build("{frameId:%s, loaderId:%s, url:%s}", frame->string,
			    json_text(params, "navigation"), json_text(params, "url")));
}

void frame_commit(struct interpreter *self, cJSON *frame, const char *url, const char *loader,
		  bool unreachable)
{
	json_set_string(frame, "url", url);
	json_set_string(frame, "loader", loader);
	json_set(frame, "coming", NULL);
	json_set_bool(frame, "loaded", false);
	announce(self, frame, "Page.frameNavigated",
		 json_build("{frame:{id:%s, parentId:%s, url:%s, loaderId:%s, unreachableUrl:%s}}",
			    frame->string, json_string(frame, "parent"), json_text(frame, "url"),
			    json_text(frame, "loader"),
			    unreachable ? json_text(frame, "url") : NULL));
}

void frame_announce_load(struct interpreter *self, cJSON *frame)
{
	json_set_bool(frame, "loaded", true);
	announce(self, frame, "Page.lifecycleEvent",
		 json_build("{frameId:%s, loaderId:%s, name:'load'}", frame->string,
			    json_text(frame, "loader")));
}

static void on_committed(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);

	if (frame && !json_is(frame, "loader", json_text(params, "navigation")) &&
	    !text_starts(json_text(params, "url"), "about:neterror"))
		frame_commit(self, frame, json_text(params, "url"), json_text(params, "navigation"),
			     false);
}

static void on_load(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);

	if (json_is(frame, "coming", json_string(params, "navigation")))
		on_committed(self, params);
	if (frame)
		frame_announce_load(self, frame);
}

static void stop(struct interpreter *self, cJSON *frame)
{
	json_set(frame, "coming", NULL);
	announce(self, frame, "Page.frameStoppedLoading",
		 json_build("{frameId:%s}", frame->string));
}

static void on_abandoned(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);

	if (json_is(frame, "coming", json_string(params, "navigation")))
		stop(self, frame);
}

static void on_moved_within(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);

	if (!frame)
		return;
	on_abandoned(self, params);
	json_set_string(frame, "url", json_text(params, "url"));
	announce(self, frame, "Page.navigatedWithinDocument",
		 json_build("{frameId:%s, url:%s}", frame->string, json_text(params, "url")));
}

static void on_navigated(const struct call *call, const cJSON *result, const char *error)
{
	const char *navigation = json_string(result, "navigation");
	bool is_new = json_is(call->tab, "coming", navigation) ||
		      json_is(call->tab, "loader", navigation);

	call_answer(call,
		    json_build("{loaderId:%s, errorText:%s, isDownload:%b}",
			       is_new ? navigation : NULL, error ? network_error_name(error) : NULL,
			       json_is(call->tab, "download", navigation) ||
				       (error && json_get(call->tab, "download"))));
}

static void navigate(const struct call *call)
{
	json_set(call->tab, "download", NULL);
	bidi_send(call, "browsingContext.navigate",
		  json_build("{context:%s, url:%s, wait:'interactive'}", call->tab->string,
			     json_text(call->params, "url")),
		  on_navigated);
}

static void reload(const struct call *call)
{
	bidi_send(call, "browsingContext.reload", json_build("{context:%s}", call->tab->string),
		  NULL);
}

/* BiDi does not list the history, so each entry's id is its distance. */
static void list_history(const struct call *call)
{
	call_answer(call, json_build("{currentIndex:%d, entries:[{id:%d}, {id:%d}, {id:%d}]}", 1,
				     -1, 0, 1));
}

static void traverse(const struct call *call)
{
	bidi_send(call, "browsingContext.traverseHistory",
		  json_build("{context:%s, delta:%j}", call->tab->string,
			     json_get(call->params, "entryId")),
		  NULL);
}

static void on_prompt(struct interpreter *self, const cJSON *params)
{
	replace_string(&self->prompting, json_text(params, "context"));
	announce(self, frame_of(self, params), "Page.javascriptDialogOpening",
		 json_build("{type:%s, message:%s, defaultPrompt:%s}", json_text(params, "type"),
			    json_text(params, "message"), json_string(params, "defaultValue")));
}

static void answer_prompt(const struct call *call)
{
	bidi_send(call, "browsingContext.handleUserPrompt",
		  json_build("{context:%s, accept:%b, userText:%s}", call->self->prompting,
			     json_bool(call->params, "accept"),
			     json_string(call->params, "promptText")),
		  NULL);
}

static void take_downloads(const struct call *call)
{
	struct interpreter *self = call->self;
	struct error err;

	replace_string(&self->downloads, json_text(call->params, "downloadPath"));
	folder_make(self->downloads, 0700, &err);
	bidi_send(call, "browser.setDownloadBehavior",
		  json_build("{downloadBehavior:{type:'allowed', destinationFolder:%s}}",
			     self->downloads),
		  NULL);
}

static char *download_id(const cJSON *params)
{
	const char *url = json_text(params, "url");

	return xformat("%s-%08x", json_text(params, "navigation"), hash_bytes(url, strlen(url)));
}

static void on_download(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of(self, params);
	AUTO_FREE char *id = download_id(params);

	announce(self, NULL, "Browser.downloadWillBegin",
		 json_build("{frameId:%s, guid:%s, suggestedFilename:%s}",
			    json_text(params, "context"), id,
			    json_text(params, "suggestedFilename")));
	if (!frame)
		return;
	json_set_string(frame, "download", json_text(params, "navigation"));
	on_abandoned(self, params);
}

static void on_downloaded(struct interpreter *self, const cJSON *params)
{
	AUTO_FREE char *id = download_id(params);
	AUTO_FREE char *path = path_join(self->downloads ? self->downloads : "", id);
	bool is_whole = json_is(params, "status", "complete") &&
			rename(json_text(params, "filepath"), path) == 0;

	announce(self, NULL, "Browser.downloadProgress",
		 json_build("{guid:%s, state:%s}", id, is_whole ? "completed" : "canceled"));
}

static void on_chooser(struct interpreter *self, const cJSON *params)
{
	AUTO_FREE char *node = xformat("%s %s", json_text(params, "context"),
				       json_text(json_get(params, "element"), "sharedId"));

	announce(self, frame_of(self, params), "Page.fileChooserOpened",
		 json_build("{backendNodeId:%s, mode:%s}", node,
			    json_bool(params, "multiple") ? "selectMultiple" : "selectSingle"));
}

static void on_picture(const struct call *call, const cJSON *result, const char *error)
{
	call_conclude(call, error, json_build("{data:%s}", json_string(result, "data")));
}

static void take_picture(const struct call *call)
{
	cJSON *clip = json_copy(json_get(call->params, "clip"));

	if (clip)
		json_set_string(clip, "type", "box");
	bidi_send(call, "browsingContext.captureScreenshot",
		  json_build("{context:%s, origin:%s, clip:%J}", call->tab->string,
			     clip ? "document" : "viewport", clip),
		  on_picture);
}

const struct call_route page_calls[] = {
	{"Page.navigate", navigate},
	{"Page.reload", reload},
	{"Page.getNavigationHistory", list_history},
	{"Page.navigateToHistoryEntry", traverse},
	{"Page.handleJavaScriptDialog", answer_prompt},
	{"Page.captureScreenshot", take_picture},
	{"Browser.setDownloadBehavior", take_downloads},
	{NULL, NULL},
};

const struct news_route page_news[] = {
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
