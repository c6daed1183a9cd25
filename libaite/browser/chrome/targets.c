/* Tabs, frames in other processes and workers, as each gets a session. */
#include "browser/chrome/chrome.h"
#include "browser/flights.h"
#include "browser/witness.h"

/* A worker's requests keep a page from settling, as its own do. */
static cJSON *attach_to(bool tabs)
{
	return json_build(
		"{autoAttach:true, waitForDebuggerOnStart:true, flatten:true, filter:%J}",
		json_build(tabs ? "[{type:'page'}, {type:'service_worker'}, {type:'shared_worker'}]"
				: "[{type:'iframe'}, {type:'worker'}]"));
}

/* Chrome keeps the latest small bodies, for the timeline of a test that fails. */
static void follow_requests(struct browser *browser, const char *session)
{
	browser_send(browser, session, "Network.enable",
		     json_build("{maxTotalBufferSize:2097152, maxResourceBufferSize:131072, "
				" maxPostDataSize:4096}"));
}

enum call_end chrome_follow(struct browser *browser)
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

static void install_witness(struct browser *browser, const char *session)
{
	AUTO_FREE char *source = witness_for_page(browser);

	if (source)
		browser_send(browser, session, "Page.addScriptToEvaluateOnNewDocument",
			     json_build("{source:%s, runImmediately:true}", source));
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
	install_witness(browser, session);
	chrome_give_time(browser, session);
	follow_requests(browser, session);
	chrome_send_lasting(browser, session, "Emulation.setFocusEmulationEnabled",
			    json_build("{enabled:true}"));
	browser_send(browser, session, "Target.setAutoAttach", attach_to(false));
	standing_apply(browser, session, kind);
	chrome_count_code(browser, session);
	chrome_list_scripts(browser, session);
	chrome_ask_for_frames(browser, session);
}

static void add_tab(struct browser *browser, const char *session, const cJSON *target)
{
	struct tab *tab =
		tab_opened(browser, json_text(target, "targetId"), session,
			   json_text(target, "browserContextId"), json_string(target, "openerId"));

	replace_string(&tab->main->url, json_text(target, "url"));
	tab_set_viewport(browser, tab);
	chrome_install_agent(browser, tab);
	if (browser->passkeys)
		passkeys_attach(browser, tab);
}

/* A frame that moves to another process keeps its id and gets a session. */
static void add_remote_frame(struct browser *browser, const char *parent_session,
			     const char *session, const cJSON *target)
{
	struct frame *above = frame_of_route(browser, parent_session);
	struct frame *parent = frame_find(browser, json_string(target, "parentFrameId"));
	struct frame *frame = frame_find(browser, json_text(target, "targetId"));

	browser->deep_state = true;
	if (!frame && above)
		frame = frame_opened(browser, above->tab, parent ? parent : above,
				     json_text(target, "targetId"), session);
	if (!frame)
		return;
	replace_string(&frame->route, session);
	replace_string(&frame->agent, NULL);
}

/*
 * A worker that waits for the debugger still lacks setTimeout() and much else, so it is stopped
 * once more, just before its first script.
 */
static void prepare_worker(struct browser *browser, const char *session, const cJSON *params)
{
	struct web_worker *worker = worker_find(browser, session);

	(void)params;
	if (!worker)
		return;
	worker->state = WORKER_RUNNING;
	AUTO_FREE char *source =
		witness_for_worker(browser, json_get(browser->timekeeping, "question"));
	if (source)
		browser_send(browser, session, "Runtime.evaluate",
			     json_build("{expression:%s}", source));
	browser_send(browser, session, "Debugger.disable", NULL);
	chrome_list_scripts(browser, session);
}

static void await_first_script(struct browser *browser, struct web_worker *worker)
{
	worker->state = WORKER_STARTING;
	browser_send(browser, worker->id, "Debugger.enable", json_build("{maxScriptsCacheSize:0}"));
	browser_send(browser, worker->id, "Debugger.setInstrumentationBreakpoint",
		     json_build("{instrumentation:'beforeScriptExecution'}"));
}

/* A service worker or a shared one belongs to no frame, only to a context. */
static void add_worker(struct browser *browser, const char *parent_session, const char *session,
		       const cJSON *target, bool is_waiting)
{
	const struct frame *frame = frame_of_route(browser, parent_session);
	const struct web_worker *parent = worker_find(browser, parent_session);
	const char *owner = parent ? parent->owner : json_text(target, "browserContextId");
	enum worker_kind kind = json_is(target, "type", "worker")          ? WORKER_DEDICATED
				: json_is(target, "type", "shared_worker") ? WORKER_SHARED
									   : WORKER_SERVICE;

	if (text_starts(json_text(target, "url"), "chrome-extension:"))
		return;
	/* Such a worker outlives its last page, and could store something after a wipe. */
	browser->deep_state |= kind != WORKER_DEDICATED;
	worker_add(browser, session, kind, frame ? frame->id : owner, json_text(target, "url"));
	follow_requests(browser, session);
	browser_send(browser, session, "Target.setAutoAttach", attach_to(false));
	browser_send(browser, session, "Runtime.addBinding", json_build("{name:'aiteNotice'}"));
	standing_apply(browser, session, REACH_WORKERS);
	chrome_count_code(browser, session);
	if (is_waiting)
		await_first_script(browser, worker_find(browser, session));
	else
		prepare_worker(browser, session, NULL);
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
		add_worker(browser, parent_session, session, target,
			   json_bool(params, "waitingForDebugger"));
	else
		listen_to(browser, session,
			  json_is(target, "type", "page") ? REACH_TABS : REACH_FRAMES);
	browser_send(browser, session, "Runtime.runIfWaitingForDebugger", NULL);
}

static void on_detached(struct browser *browser, const char *parent_session, const cJSON *params)
{
	struct frame *frame = frame_of_route(browser, json_text(params, "sessionId"));

	browser->changes++;
	worker_remove(browser, json_text(params, "sessionId"));
	if (!frame)
		return;
	if (frame->parent) {
		/* It is moving back into its parent's process, or Page.frameDetached follows. */
		replace_string(&frame->route, parent_session);
		replace_string(&frame->agent, NULL);
		return;
	}
	tab_closed(browser, frame->tab);
}

static void on_crashed(struct browser *browser, const char *session, const cJSON *params)
{
	struct frame *frame = frame_of_route(browser, session);
	struct web_worker *worker = worker_find(browser, session);

	(void)params;
	browser->changes++;
	/* Chrome says the same of a worker that has simply ended. */
	if (worker) {
		worker->state = WORKER_STOPPED;
		flights_forget_worker(browser->journal, session);
	}
	if (!frame)
		return;
	browser->deep_state = true;
	frame->tab->crashed = true;
}

/* A shared or a service worker starts again in the session that it had, and waits. */
static void on_restarted(struct browser *browser, const char *session, const cJSON *params)
{
	struct web_worker *worker = worker_find(browser, session);

	(void)params;
	if (!worker)
		return;
	await_first_script(browser, worker);
	browser_send(browser, session, "Runtime.runIfWaitingForDebugger", NULL);
}

const struct chrome_event target_events[] = {
	{"Target.attachedToTarget", on_attached},
	{"Target.detachedFromTarget", on_detached},
	{"Debugger.paused", prepare_worker},
	{"Inspector.targetCrashed", on_crashed},
	{"Inspector.targetReloadedAfterCrash", on_restarted},
	{NULL, NULL},
};
