/* For the protocols: numbered commands, and their replies. A NULL route is the browser as a whole.
 */
#pragma once

#include "browser/browser.h"

struct reply {
	int id;
	cJSON *result; /* NULL after an error */
	const char *error;
	const cJSON *about; /* what the sender kept for the handler */
};

typedef void reply_handler(struct browser *browser, const struct reply *reply);

/* All of these take their JSON, which may be NULL. This one returns the command's number. */
int browser_send(struct browser *browser, const char *route, const char *method, cJSON *params);
void browser_send_after(struct browser *browser, int delay, const char *route, const char *method,
			cJSON *params);
/* Has the reply to the command that was sent last go to a handler. */
void browser_then(struct browser *browser, reply_handler *handle, cJSON *about);
/*
 * Waits for the reply to the command that was sent last. `result` may be NULL. The deadline
 * stretches while the route's page is being replaced.
 */
enum call_end browser_await(struct browser *browser, const char *route, int64_t deadline,
			    cJSON **result);
/* Sends, and waits. */
enum call_end browser_call(struct browser *browser, const char *route, const char *method,
			   cJSON *params, int64_t deadline, cJSON **result);
/* A call that only the browser's own process answers, with a generous deadline. */
enum call_end browser_order(struct browser *browser, const char *method, cJSON *params,
			    cJSON **result);

/* Takes the whole command, as the protocol spells it. */
void browser_write(struct browser *browser, cJSON *command);
/* Frees the handlers of replies that never came. */
void browser_drop_pending(struct browser *browser);
