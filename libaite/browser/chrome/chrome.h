/* Private to this folder: Chrome, over its DevTools protocol. A route is a session's id. */
#pragma once

#include "browser/call.h"
#include "browser/events.h"
#include "browser/operations.h"
#include "browser/tabs.h"
#include "browser/workers.h"

struct chrome_event {
	const char *method;
	void (*handle)(struct browser *browser, const char *session, const cJSON *params);
};

/* Each ends with a row whose method is NULL. */
extern const struct chrome_event target_events[], document_events[], network_events[],
	page_events[], passkey_events[], intercept_events[], code_events[];

/* standing.c: orders that hold for every tab, frame or worker, present and to come. */
enum reach {
	REACH_TABS = 1,
	REACH_FRAMES = 2, /* those in a process of their own */
	REACH_WORKERS = 4,
	REACH_PAGES = REACH_TABS | REACH_FRAMES,
	REACH_ALL = REACH_PAGES | REACH_WORKERS,
};

/* Both take params. The first reaches only those that are there now. */
void browser_tell(struct browser *browser, enum reach reach, const char *method, cJSON *params);
void standing_order(struct browser *browser, enum reach reach, const char *method, cJSON *params);
/* Gives a new session, which is of one kind, the orders that reach it. */
void standing_apply(struct browser *browser, const char *session, enum reach kind);

/* holding.c: where to send an emulation, so that it outlasts this client if its tab is held. */
const char *chrome_route_for(const struct browser *browser, const char *route, const char *method);
void chrome_send_lasting(struct browser *browser, const char *route, const char *method,
			 cJSON *params);

/* code.c: for a new session. They do nothing unless code is being measured. */
void chrome_count_code(struct browser *browser, const char *session);
void chrome_list_scripts(struct browser *browser, const char *session);

void chrome_ask_for_frames(struct browser *browser, const char *session);
void chrome_give_time(struct browser *browser, const char *session);
/* With no extension, gives a tab's documents the agent at their start, as one would. */
void chrome_install_agent(struct browser *browser, const struct tab *tab);
/* The frame whose agent, or whose worker, has called a binding; or NULL. */
struct frame *chrome_sender(const struct browser *browser, const char *session, const cJSON *call);
void chrome_tell_onlooker(struct browser *browser, const char *session, const char *method,
			  const cJSON *params);

/* The operations that have a file of their own, each of the type that the table gives it. */
#define CHROME(name) __typeof__(*chrome_operations.name) chrome_##name
CHROME(follow);
CHROME(make_context);
CHROME(list_contexts);
CHROME(drop_context);
CHROME(open_tab);
CHROME(take_downloads);
CHROME(wipe);
CHROME(get_cookies);
CHROME(set_cookies);
CHROME(clear_cookies);
CHROME(attach_passkeys);
CHROME(send_script);
CHROME(ask_worker);
CHROME(value_in);
CHROME(make_world);
CHROME(name_frame);
CHROME(give_files);
CHROME(waits_for_load);
CHROME(use_mouse);
CHROME(use_key);
CHROME(insert_text);
CHROME(compose);
CHROME(touch);
CHROME(drag);
CHROME(product);
CHROME(set_viewport);
CHROME(hold_tab);
CHROME(set_climate);
CHROME(allow);
CHROME(keep_time);
CHROME(set_offline);
CHROME(serve_blank);
CHROME(intercept);
CHROME(release);
CHROME(fulfil);
CHROME(refuse);
CHROME(read_reply);
CHROME(bypass_cache);
CHROME(read_answer);
CHROME(read_resources);
CHROME(measure_code);
CHROME(read_code);
CHROME(look_on);
