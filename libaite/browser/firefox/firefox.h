/* Private to this folder: Firefox, over WebDriver BiDi. A route is a tab's id. */
#pragma once

#include "browser/call.h"
#include "browser/events.h"
#include "browser/operations.h"
#include "browser/tabs.h"

struct firefox {
	cJSON *waiting;  /* commands that have not been written, oldest first */
	cJSON *contexts; /* by id: {allowed:[permission]} */
	cJSON *requests; /* by id, until each ends: {brings?, redirect?, answered?, mocked?} */
	cJSON *fetched;  /* by frame: the latest of its navigations that sent a request */
	int under_way;   /* the command that those wait for, or 0 */
	char *download;  /* the navigation that last became one */
	char *intercept; /* Firefox's names for the hold on all requests, and on the blank page's */
	char *blank_intercept;
	bool has_witness;
	bool collects_bodies;
};

struct firefox_event {
	const char *method;
	/* `frame` is the one that the event names, if that is known. */
	void (*handle)(struct browser *browser, struct frame *frame, const cJSON *params);
};

/* Each ends with a row whose method is NULL. */
extern const struct firefox_event context_news[], document_news[], script_news[], network_news[];

/* Fails the running test: "Firefox cannot …". */
void firefox_cannot(struct browser *browser, const char *format, ...) PRINTF_LIKE(2, 3);
/* The command that waited has been answered, if it has this id. */
void firefox_hear_reply(struct browser *browser, int id);
/* By the name that records give it, whichever browser met it. */
const char *firefox_error_name(const char *error);
/* Takes params. The order holds for every context, present and to come, until the test ends. */
void firefox_order(struct browser *browser, const char *method, cJSON *params);
void firefox_order_context(struct browser *browser, const cJSON *order, const char *context);
/* A mock was to answer this request, "POST http://…", but Firefox did not hold it. */
void firefox_left_unanswered(struct browser *browser, const char *request);
/* As BiDi names it. */
const char *firefox_context(const char *context);
void firefox_empty_tab(struct browser *browser, const struct tab *tab);
/* Gives the context's permissions to the origin of an address that one of its frames asks for. */
void firefox_grant(struct browser *browser, const struct tab *tab, const char *url);
/* Puts the witness into every document, present and to come. */
void firefox_install_witness(struct browser *browser);
/* The parameters of a command that starts the agent in its sandbox. */
cJSON *firefox_agent(struct error *err);

/* The operations that have a file of their own, each of the type that the table gives it. */
#define FIREFOX(name) __typeof__(*firefox_operations.name) firefox_##name
FIREFOX(send);
FIREFOX(follow);
FIREFOX(make_context);
FIREFOX(list_contexts);
FIREFOX(drop_context);
FIREFOX(open_tab);
FIREFOX(get_cookies);
FIREFOX(set_cookies);
FIREFOX(clear_cookies);
FIREFOX(set_viewport);
FIREFOX(set_climate);
FIREFOX(allow);
FIREFOX(set_offline);
FIREFOX(send_script);
FIREFOX(value_in);
FIREFOX(make_world);
FIREFOX(name_frame);
FIREFOX(give_files);
FIREFOX(keep_time);
FIREFOX(use_mouse);
FIREFOX(use_key);
FIREFOX(insert_text);
FIREFOX(touch);
FIREFOX(paste);
FIREFOX(serve_blank);
FIREFOX(intercept);
FIREFOX(release);
FIREFOX(fulfil);
FIREFOX(refuse);
