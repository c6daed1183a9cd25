/* Inside the library: who handles which of Chrome's events. */
#pragma once

#include "browser/browser.h"

struct event_route {
	const char *method;
	void (*handle)(struct browser *browser, const char *session, const cJSON *params);
};

/* Each ends with a row whose method is NULL. */
extern const struct event_route tab_events[];
extern const struct event_route frame_events[];
extern const struct event_route traffic_events[];
extern const struct event_route page_events[];
extern const struct event_route passkey_events[];

/* Hands an event to whoever has a route for it, and then to the listener. */
void events_hear(struct browser *browser, const cJSON *message);
/* Whether the event asked for context_visit_blank()'s page, which it has then been given. */
bool context_answers_blank(struct browser *browser, const char *session, const char *method,
			   const cJSON *params);
/* Frees the handlers of replies that never came. */
void browser_drop_pending(struct browser *browser);
