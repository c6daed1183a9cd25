/* Each frame's document, its navigation, and the world that its agent lives in. */
#include "browser/events.h"
#include "browser/flights.h"
#include "browser/tabs.h"

struct frame *frame_add(struct browser *browser, struct tab *tab, const char *id,
			const char *session)
{
	struct frame *frame = xcalloc(1, sizeof(*frame));

	*frame = (struct frame){
		.next = browser->frames,
		.tab = tab,
		.id = xstrdup(id),
		.session = xstrdup(session),
		.url = xstrdup("about:blank"),
		.loaded = true, /* the empty document that every frame starts with */
	};
	browser->frames = frame;
	return frame;
}

static void drop_children(struct browser *browser, const struct frame *parent)
{
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->parent == parent && !frame->gone)
			frame_mark_gone(browser, frame);
	}
}

void frame_mark_gone(struct browser *browser, struct frame *frame)
{
	frame->gone = true;
	flights_forget(browser->journal, frame, NULL);
	drop_children(browser, frame);
}

/* A session's first events come before its frame tree, so a frame is made when first named. */
static struct frame *frame_named(struct browser *browser, const char *session, const char *id)
{
	struct frame *frame = frame_find(browser, id);
	struct frame *top = frame ? NULL : frame_of_session(browser, session);

	if (top && id) {
		frame = frame_add(browser, top->tab, id, session);
		frame->parent = top;
	}
	return frame;
}

/* The frame that an event changes, if it is still known. */
static struct frame *changed_frame(struct browser *browser, const cJSON *params)
{
	browser->changes++;
	return frame_find(browser, json_text(params, "frameId"));
}

static void describe(struct browser *browser, struct frame *frame, const cJSON *described)
{
	struct frame *parent = frame_find(browser, json_string(described, "parentId"));
	const char *unreachable = json_string(described, "unreachableUrl");

	free(frame->url);
	frame->url = xformat("%s%s", unreachable ? unreachable : json_text(described, "url"),
			     json_text(described, "urlFragment"));
	frame->unloaded = unreachable != NULL;
	replace_string(&frame->loader, json_text(described, "loaderId"));
	if (parent)
		frame->parent = parent;
}

static void hear_subtree(struct browser *browser, const char *session, const cJSON *tree)
{
	const cJSON *described = json_get(tree, "frame");
	struct frame *frame = frame_named(browser, session, json_string(described, "id"));

	if (frame && strchr(json_text(described, "url"), ':') > json_text(described, "url"))
		describe(browser, frame, described);
	JSON_EACH (child, json_get(tree, "childFrames"))
		hear_subtree(browser, session, child);
}

void frames_hear_tree(struct browser *browser, const char *session, const cJSON *result)
{
	hear_subtree(browser, session, json_get(result, "frameTree"));
	browser->changes++;
}

static void on_attached(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *parent = frame_find(browser, json_text(params, "parentFrameId"));
	struct frame *frame = frame_named(browser, session, json_text(params, "frameId"));

	browser->changes++;
	if (frame && parent)
		frame->parent = parent;
}

static void on_detached(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = changed_frame(browser, params);

	(void)session;
	if (frame && frame->parent && !json_is(params, "reason", "swap"))
		frame_mark_gone(browser, frame);
}

static void on_requested(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = changed_frame(browser, params);

	(void)session;
	if (!frame || !json_is(params, "disposition", "currentTab") ||
	    frame->navigation == NAVIGATION_STARTED)
		return;
	frame->navigation = NAVIGATION_REQUESTED;
	frame->navigation_at = clock_ms();
}

static void on_started(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = changed_frame(browser, params);

	(void)session;
	if (!frame || strcasestr(json_text(params, "navigationType"), "sameDocument"))
		return;
	replace_string(&frame->next_loader, json_string(params, "loaderId"));
	frame->navigation = NAVIGATION_STARTED;
	frame->navigation_at = clock_ms();
}

static void note_arrival(struct browser *browser, struct frame *frame)
{
	frame->navigations++;
	if (!frame->parent && !text_starts(frame->url, "about:"))
		journal_add_effect(browser->journal,
				   json_build("{kind:'navigation', url:%s}", frame->url));
}

static void on_navigated(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *described = json_get(params, "frame");
	struct frame *frame = frame_named(browser, session, json_text(described, "id"));

	browser->changes++;
	if (!frame)
		return;
	describe(browser, frame, described);
	replace_string(&frame->session, session);
	drop_children(browser, frame);
	flights_forget(browser->journal, frame, frame->loader);
	frame->navigation = NAVIGATION_NONE;
	frame->navigation_at = frame->navigation_at ? frame->navigation_at : clock_ms();
	/* A page from the back/forward cache is whole at once, and brings its frames with it. */
	frame->loaded = json_is(params, "type", "BackForwardCacheRestore");
	frame->lacks_pictures = false;
	frame->parsed_at = 0;
	frame->loaded_at = clock_ms();
	if (frame->loaded)
		browser_send_then(browser, session, "Page.getFrameTree", NULL, frames_hear_tree);
	note_arrival(browser, frame);
}

static void on_moved_within(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = changed_frame(browser, params);

	(void)session;
	if (!frame)
		return;
	if (frame->navigation == NAVIGATION_REQUESTED)
		frame->navigation = NAVIGATION_NONE;
	if (text_equals(frame->url, json_text(params, "url"))) {
		frame->navigations++;
		return;
	}
	replace_string(&frame->url, json_text(params, "url"));
	note_arrival(browser, frame);
}

static void mark_loaded(struct frame *frame)
{
	frame->loaded_at = frame->loaded ? frame->loaded_at : clock_ms();
	frame->loaded = true;
	frame->lacks_pictures = false;
}

/*
 * A sandboxed srcdoc frame can arrive in its own process before that has a session. The only sign
 * of it then is the "commit" that Chrome replays to a new listener.
 */
static void catch_up(struct browser *browser, struct frame *frame, const char *loader)
{
	if (frame->navigation != NAVIGATION_STARTED || !text_equals(frame->next_loader, loader))
		return;
	replace_string(&frame->loader, loader);
	frame->navigation = NAVIGATION_NONE;
	frame->loaded = false;
	note_arrival(browser, frame);
}

static void on_lifecycle(struct browser *browser, const char *session, const cJSON *params)
{
	const char *name = json_text(params, "name");
	const char *loader = json_text(params, "loaderId");
	struct frame *frame = text_has_word("commit DOMContentLoaded load", name)
				      ? changed_frame(browser, params)
				      : NULL;

	(void)session;
	if (frame && text_equals(name, "commit"))
		catch_up(browser, frame, loader);
	else if (frame && text_equals(frame->loader, loader) && text_equals(name, "load"))
		mark_loaded(frame);
	else if (frame && text_equals(frame->loader, loader))
		frame->parsed_at = clock_ms();
}

/* Also the end of a navigation that came to nothing: a download, a 204, a cancelled one. */
static void on_stopped(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = changed_frame(browser, params);

	(void)session;
	if (!frame)
		return;
	if (frame->navigation == NAVIGATION_STARTED) {
		frame->navigation = NAVIGATION_NONE;
		frame->navigations++;
	}
	mark_loaded(frame);
}

static void on_world(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *world = json_get(params, "context");
	const cJSON *details = json_get(world, "auxData");

	if (!json_is(world, "name", "aite") || !json_is(details, "type", "isolated"))
		return;
	struct frame *frame = frame_named(browser, session, json_text(details, "frameId"));
	bool is_extension = text_starts(json_text(world, "origin"), "chrome-extension://");
	browser->changes++;
	/* Chrome makes an injected agent's world again, empty, in each later document of the tab.
	 */
	if (!frame || (frame->agent && frame->agent_portable && !is_extension &&
		       text_equals(frame->session, session)))
		return;
	replace_string(&frame->agent, json_text(world, "uniqueId"));
	replace_string(&frame->session, session);
	replace_string(&frame->port, NULL);
	frame->agent_number = json_int(world, "id", 0);
	frame->agent_portable = frame->agent_ready = is_extension;
}

static void on_worlds_gone(struct browser *browser, const char *session, const cJSON *params)
{
	const char *only = json_string(params, "executionContextUniqueId");

	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (only ? text_equals(frame->agent, only) : text_equals(frame->session, session)) {
			replace_string(&frame->agent, NULL);
			browser->changes++;
		}
	}
}

const struct event_route frame_events[] = {
	{"Page.frameAttached", on_attached},
	{"Page.frameDetached", on_detached},
	{"Page.frameRequestedNavigation", on_requested},
	{"Page.frameStartedNavigating", on_started},
	{"Page.frameNavigated", on_navigated},
	{"Page.navigatedWithinDocument", on_moved_within},
	{"Page.lifecycleEvent", on_lifecycle},
	{"Page.frameStoppedLoading", on_stopped},
	{"Runtime.executionContextCreated", on_world},
	{"Runtime.executionContextDestroyed", on_worlds_gone},
	{"Runtime.executionContextsCleared", on_worlds_gone},
	{NULL, NULL},
};

int frames_navigated(const struct browser *browser, const struct tab *tab)
{
	int count = 0;

	for (const struct frame *frame = browser->frames; frame; frame = frame->next)
		count += frame->tab == tab ? frame->navigations : 0;
	return count;
}

bool frame_is_cut_off(const struct frame *frame)
{
	return !frame->unloaded && text_equals(frame->cut_loader, frame->loader);
}
