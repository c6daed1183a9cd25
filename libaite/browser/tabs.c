#include "browser/tabs.h"

#include "browser/agent.h"
#include "browser/events.h"
#include "browser/flights.h"
#include "browser/standing.h"
#include "browser/witness.h"

/* A worker's requests keep a page from settling, as its own do. */
static cJSON *attach_to(bool tabs)
{
	return json_build(
		"{autoAttach:true, waitForDebuggerOnStart:true, flatten:true, filter:%J}",
		json_build(tabs ? "[{type:'page'}, {type:'service_worker'}, {type:'shared_worker'}]"
				: "[{type:'iframe'}, {type:'worker'}]"));
}

/* Bodies are never read, so Chrome need not keep them. */
static void follow_requests(struct browser *browser, const char *session)
{
	browser_send(
		browser, session, "Network.enable",
		json_build(
			"{maxTotalBufferSize:0, maxResourceBufferSize:0, maxPostDataSize:4096}"));
}

enum call_end tabs_follow(struct browser *browser)
{
	enum call_end outcome =
		browser_order(browser, "Target.setAutoAttach", attach_to(true), NULL);
	int64_t deadline = clock_ms() + 5000;

	/* The frame tree is the last thing that each page is asked for. */
	while (outcome == ANSWERED && browser->pending)
		outcome = browser_pump(browser, deadline);
	/* A page that is stuck must not make the whole browser unusable. */
	return outcome == LATE && browser->tabs ? ANSWERED : outcome;
}

void tab_set_viewport(struct browser *browser, const struct tab *tab)
{
	if (browser->width)
		browser_send(browser, tab->session, "Emulation.setDeviceMetricsOverride",
			     json_build("{width:%d, height:%d, screenWidth:%d, screenHeight:%d,"
					" deviceScaleFactor:%d, mobile:%b}",
					browser->width, browser->height, browser->width,
					browser->height, browser->density ? browser->density : 1,
					browser->density > 0));
}

static void listen_to(struct browser *browser, const char *session, enum reach kind)
{
	browser_send(browser, session, "Page.enable", NULL);
	browser_send(browser, session, "Page.setLifecycleEventsEnabled",
		     json_build("{enabled:true}"));
	browser_send(browser, session, "Inspector.enable", NULL);
	browser_send(browser, session, "Runtime.enable", NULL);
	browser_send(browser, session, "Runtime.addBinding",
		     json_build("{name:'aiteNotice', executionContextName:'aite'}"));
	witness_install(browser, session);
	follow_requests(browser, session);
	browser_send(browser, session, "Emulation.setFocusEmulationEnabled",
		     json_build("{enabled:true}"));
	browser_send(browser, session, "Target.setAutoAttach", attach_to(false));
	standing_apply(browser, session, kind);
	browser_send_then(browser, session, "Page.getFrameTree", NULL, frames_hear_tree);
}

static void add_tab(struct browser *browser, const char *session, const cJSON *target)
{
	struct tab *tab = xcalloc(1, sizeof(*tab));

	tab->id = xstrdup(json_text(target, "targetId"));
	tab->session = xstrdup(session);
	tab->context = xstrdup(json_text(target, "browserContextId"));
	replace_string(&tab->opener, json_string(target, "openerId"));
	tab->main = frame_add(browser, tab, tab->id, session);
	replace_string(&tab->main->url, json_text(target, "url"));
	tab->next = browser->tabs;
	browser->tabs = tab;
	if (tab->opener)
		journal_add_effect(browser->journal, json_build("{kind:'tab'}"));
	tab_set_viewport(browser, tab);
	agent_install(browser, tab);
	if (browser->passkeys)
		passkeys_attach(browser, tab);
}

/* A frame that moves to another process keeps its id and gets a session. */
static void add_remote_frame(struct browser *browser, const char *parent_session,
			     const char *session, const cJSON *target)
{
	struct frame *above = frame_of_session(browser, parent_session);
	struct frame *parent = frame_find(browser, json_string(target, "parentFrameId"));
	struct frame *frame = frame_find(browser, json_text(target, "targetId"));

	browser->deep_state = true;
	if (!frame && above) {
		frame = frame_add(browser, above->tab, json_text(target, "targetId"), session);
		frame->parent = parent ? parent : above;
	}
	if (!frame)
		return;
	replace_string(&frame->session, session);
	replace_string(&frame->agent, NULL);
}

/* A service worker or a shared one belongs to no frame, only to a context. */
static void add_worker(struct browser *browser, const char *parent_session, const char *session,
		       const cJSON *target)
{
	const struct frame *owner = frame_of_session(browser, parent_session);

	if (text_starts(json_text(target, "url"), "chrome-extension:"))
		return;
	/* Such a worker outlives its last page, and could store something after a wipe. */
	browser->deep_state |= !json_is(target, "type", "worker");
	json_set_string(browser->workers, session,
			owner ? owner->id : json_text(target, "browserContextId"));
	follow_requests(browser, session);
	standing_apply(browser, session, REACH_WORKERS);
}

static void on_attached(struct browser *browser, const char *parent_session, const cJSON *params)
{
	const cJSON *target = json_get(params, "targetInfo");
	const char *session = json_text(params, "sessionId");

	browser->changes++;
	if (json_is(target, "type", "page"))
		add_tab(browser, session, target);
	else if (json_is(target, "type", "iframe"))
		add_remote_frame(browser, parent_session, session, target);
	if (text_ends(json_text(target, "type"), "worker"))
		add_worker(browser, parent_session, session, target);
	else
		listen_to(browser, session,
			  json_is(target, "type", "page") ? REACH_TABS : REACH_FRAMES);
	browser_send(browser, session, "Runtime.runIfWaitingForDebugger", NULL);
}

static void on_detached(struct browser *browser, const char *parent_session, const cJSON *params)
{
	struct frame *frame = frame_of_session(browser, json_text(params, "sessionId"));

	browser->changes++;
	json_set(browser->workers, json_text(params, "sessionId"), NULL);
	flights_forget_worker(browser->journal, json_text(params, "sessionId"));
	if (!frame)
		return;
	if (frame->parent) {
		/* It is moving back into its parent's process, or Page.frameDetached follows. */
		replace_string(&frame->session, parent_session);
		replace_string(&frame->agent, NULL);
		return;
	}
	frame->tab->gone = true;
	frame_mark_gone(browser, frame);
}

static void on_crashed(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_of_session(browser, session);

	(void)params;
	browser->changes++;
	/* Chrome says the same of a worker that has simply ended. */
	if (!frame)
		return;
	browser->deep_state = true;
	frame->tab->crashed = true;
}

const struct event_route tab_events[] = {
	{"Target.attachedToTarget", on_attached},
	{"Target.detachedFromTarget", on_detached},
	{"Inspector.targetCrashed", on_crashed},
	{NULL, NULL},
};

static void free_frame(struct frame *frame)
{
	char *texts[] = {frame->id,          frame->session,   frame->url,   frame->loader,
			 frame->next_loader, frame->error,     frame->agent, frame->port,
			 frame->named_to,    frame->cut_loader};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	free(frame);
}

static void free_tab(struct tab *tab)
{
	char *texts[] = {tab->id, tab->session, tab->context, tab->opener, tab->authenticator};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	free(tab);
}

void browser_sweep(struct browser *browser)
{
	for (struct frame **link = &browser->frames; *link;) {
		struct frame *frame = *link;

		if (frame->gone || frame->tab->gone) {
			*link = frame->next;
			free_frame(frame);
		} else {
			link = &frame->next;
		}
	}
	for (struct tab **link = &browser->tabs; *link;) {
		struct tab *tab = *link;

		if (tab->gone) {
			*link = tab->next;
			free_tab(tab);
		} else {
			link = &tab->next;
		}
	}
}
