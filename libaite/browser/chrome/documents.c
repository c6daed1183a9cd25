/* The Page and Runtime domains' events, as what becomes of frames. */
#include "browser/chrome/chrome.h"

static struct frame *frame_in(const struct browser *browser, const cJSON *params)
{
	return frame_find(browser, json_text(params, "frameId"));
}

/* A session's first events come before its frame tree, so a frame is made when first named. */
static struct frame *frame_named(struct browser *browser, const char *session, const char *id,
				 const char *parent_id)
{
	struct frame *frame = frame_find(browser, id);
	struct frame *parent = frame_find(browser, parent_id);
	struct frame *top = frame ? NULL : frame_of_route(browser, session);

	if (top && id)
		frame = frame_opened(browser, top->tab, top, id, session);
	if (frame && parent)
		frame->parent = parent;
	return frame;
}

static struct frame *frame_described(struct browser *browser, const char *session,
				     const cJSON *described)
{
	return frame_named(browser, session, json_string(described, "id"),
			   json_string(described, "parentId"));
}

static char *address_of(const cJSON *described)
{
	const char *unreachable = json_string(described, "unreachableUrl");

	return xformat("%s%s", unreachable ? unreachable : json_text(described, "url"),
		       json_text(described, "urlFragment"));
}

static void hear_subtree(struct browser *browser, const char *session, const cJSON *tree)
{
	const cJSON *described = json_get(tree, "frame");
	struct frame *frame = frame_described(browser, session, described);

	if (frame && strchr(json_text(described, "url"), ':') > json_text(described, "url")) {
		free(frame->url);
		frame->url = address_of(described);
		frame->unloaded = json_string(described, "unreachableUrl") != NULL;
		replace_string(&frame->loader, json_text(described, "loaderId"));
	}
	JSON_EACH (child, json_get(tree, "childFrames"))
		hear_subtree(browser, session, child);
}

static void on_tree(struct browser *browser, const struct reply *reply)
{
	hear_subtree(browser, reply->about->valuestring, json_get(reply->result, "frameTree"));
	browser->changes++;
}

void chrome_ask_for_frames(struct browser *browser, const char *session)
{
	browser_send(browser, session, "Page.getFrameTree", NULL);
	browser_then(browser, on_tree, cJSON_CreateString(session));
}

static void on_attached(struct browser *browser, const char *session, const cJSON *params)
{
	browser->changes++;
	frame_named(browser, session, json_text(params, "frameId"),
		    json_text(params, "parentFrameId"));
}

static void on_detached(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_in(browser, params);

	(void)session;
	if (frame && frame->parent && !json_is(params, "reason", "swap"))
		frame_closed(browser, frame);
}

static void on_requested(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	if (json_is(params, "disposition", "currentTab"))
		frame_asked_to_leave(browser, frame_in(browser, params));
}

static void on_started(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	if (!strcasestr(json_text(params, "navigationType"), "sameDocument"))
		frame_set_out(browser, frame_in(browser, params), json_string(params, "loaderId"));
}

static void on_navigated(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *described = json_get(params, "frame");
	struct frame *frame = frame_described(browser, session, described);
	AUTO_FREE char *url = address_of(described);
	const struct document document = {
		.url = url,
		.loader = json_text(described, "loaderId"),
		.unreachable = json_string(described, "unreachableUrl") != NULL,
		.restored = json_is(params, "type", "BackForwardCacheRestore"),
	};

	if (!frame)
		return;
	replace_string(&frame->route, session);
	frame_arrived(browser, frame, &document);
	if (!frame->parent)
		workers_page_left(browser, frame->tab);
	/* Such a page brings its frames with it. */
	if (document.restored)
		chrome_ask_for_frames(browser, session);
}

static void on_moved_within(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	frame_moved_within(browser, frame_in(browser, params), json_text(params, "url"));
}

/*
 * A sandboxed srcdoc frame can arrive in its own process before that has a session. The only sign
 * of it then is the "commit" that Chrome replays to a new listener.
 */
static void catch_up(struct browser *browser, struct frame *frame, const char *loader)
{
	AUTO_FREE char *url = xstrdup(frame->url);

	if (frame->navigation == NAVIGATION_STARTED && text_equals(frame->next_loader, loader))
		frame_arrived(browser, frame, &(struct document){.url = url, .loader = loader});
}

static void on_lifecycle(struct browser *browser, const char *session, const cJSON *params)
{
	const char *name = json_text(params, "name");
	const char *loader = json_text(params, "loaderId");
	struct frame *frame = frame_in(browser, params);

	(void)session;
	if (!frame || !text_has_word("commit DOMContentLoaded load", name))
		return;
	browser->changes++;
	if (text_equals(name, "commit"))
		catch_up(browser, frame, loader);
	else if (text_equals(frame->loader, loader) && text_equals(name, "load"))
		frame_loaded(browser, frame);
	else if (text_equals(frame->loader, loader))
		frame->parsed_at = clock_ms();
}

static void on_stopped(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	frame_stopped(browser, frame_in(browser, params));
}

/* A page written by script may never be closed, and so never load. */
static void on_written(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_find(browser, json_text(json_get(params, "frame"), "id"));

	(void)session;
	frame_loaded(browser, frame);
	if (frame)
		frame->loaded_at = clock_ms();
}

static void on_world(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *world = json_get(params, "context");
	const cJSON *details = json_get(world, "auxData");

	if (!json_is(world, "name", "aite") || !json_is(details, "type", "isolated"))
		return;
	struct frame *frame = frame_named(browser, session, json_text(details, "frameId"), NULL);
	bool is_extension = text_starts(json_text(world, "origin"), "chrome-extension://");
	/* Chrome makes an injected agent's world again, empty, in the tab's later documents. */
	if (!frame || (frame->agent && frame->agent_portable && !is_extension &&
		       text_equals(frame->route, session)))
		return;
	frame_got_world(browser, frame, json_text(world, "uniqueId"));
	replace_string(&frame->route, session);
	frame->agent_number = json_int(world, "id", 0);
	frame->agent_portable = frame->agent_ready = is_extension;
}

static void on_worlds_gone(struct browser *browser, const char *session, const cJSON *params)
{
	const char *only = json_string(params, "executionContextUniqueId");

	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (only ? text_equals(frame->agent, only) : text_equals(frame->route, session))
			frame_got_world(browser, frame, NULL);
	}
}

const struct chrome_event document_events[] = {
	{"Page.frameAttached", on_attached},
	{"Page.frameDetached", on_detached},
	{"Page.frameRequestedNavigation", on_requested},
	{"Page.frameStartedNavigating", on_started},
	{"Page.frameNavigated", on_navigated},
	{"Page.navigatedWithinDocument", on_moved_within},
	{"Page.lifecycleEvent", on_lifecycle},
	{"Page.frameStoppedLoading", on_stopped},
	{"Page.documentOpened", on_written},
	{"Runtime.executionContextCreated", on_world},
	{"Runtime.executionContextDestroyed", on_worlds_gone},
	{"Runtime.executionContextsCleared", on_worlds_gone},
	{NULL, NULL},
};
