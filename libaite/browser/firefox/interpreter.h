/* Private to this folder: the interpreter's state, and how its parts speak to either side. */
#pragma once

#include "core/base/base.h"

enum {
	CALLS_FD = 3,
	REPLIES_FD = 4,
};

/* As long as a tab's, which is its id without the hyphens. */
#define BROWSER_SESSION "00000000000000000000000000000000"

struct interpreter {
	struct bidi_socket *socket;
	bool is_ready;
	char *version;
	char *downloads; /* the folder */

	cJSON *waiting; /* calls that have not begun, oldest first */
	struct buf received;
	int under_way; /* the command that later calls wait for, or 0 */
	struct errand *errands;
	int last_id;

	bool is_followed; /* a client wants to hear of tabs */
	/* By id: {parent?, tab, session?, context, url, loader, coming?, asked_for?, realm?,
	 * world?, opener?}
	 */
	cJSON *frames;
	cJSON *contexts; /* by id: the preload scripts that it has, by their source */
	cJSON *requests; /* by id: as each was announced */
	char *prompting; /* the frame whose dialog is open */
	cJSON *agent;    /* the function that starts it, with its arguments */
	int last_world;
	bool has_opened_tab;
	bool collects_bodies;
	char *intercept;
	bool holds_all; /* and not only requests for the blank page */
};

/* One of the client's calls. */
struct call {
	struct interpreter *self;
	const cJSON *message;
	const cJSON *params;
	cJSON *tab; /* its top frame; NULL for a call to the browser */
};

typedef void call_handler(const struct call *call);
/* `result` is NULL after an `error`. */
typedef void bidi_handler(const struct call *call, const cJSON *result, const char *error);
typedef void news_handler(struct interpreter *self, const cJSON *params);

/* A command to Firefox that has no reply yet. */
struct errand {
	struct errand *next;
	int id;
	cJSON *message; /* the call that it serves; may be NULL */
	bidi_handler *then;
};

struct call_route {
	const char *method;
	call_handler *handle;
};

struct news_route {
	const char *method;
	news_handler *handle;
};

/* Each ends with a row whose method is NULL. */
extern const struct call_route tab_calls[], page_calls[], script_calls[], input_calls[],
	network_calls[], storage_calls[];
extern const struct news_route tab_news[], page_news[], script_news[], network_news[];

/* These take their JSON. With no `then`, the call is answered by an empty result, or the error. */
void bidi_send(const struct call *call, const char *method, cJSON *params, bidi_handler *then);
/* For what no call waits for. */
void bidi_tell(struct interpreter *self, const char *method, cJSON *params);
/* BiDi runs commands side by side. After this, no call begins until the last one sent has ended. */
void bidi_hold_later_calls(struct interpreter *self);
void call_answer(const struct call *call, cJSON *result);
void call_refuse(const struct call *call, const char *why);
void call_refuse_with(const struct call *call, int code, const char *why);
/* Answers with the result, or refuses with the error if there is one. */
void call_conclude(const struct call *call, const char *error, cJSON *result);
/* Fails the running test: "Firefox cannot `what`". */
void call_unsupported(const struct call *call, const char *what);
/* An event of the frame's tab, or with NULL of the browser. */
void announce(struct interpreter *self, const cJSON *frame, const char *method, cJSON *params);
void announce_unsupported(struct interpreter *self, const char *what);

cJSON *frame_known(const struct interpreter *self, const char *id);
/* A call's "browserContextId" as BiDi names it. */
const char *user_context(const struct call *call);
void frame_announce_world(struct interpreter *self, const cJSON *frame);
/* The frame now shows a new document, or with `unreachable` the browser's error page. */
void frame_commit(struct interpreter *self, cJSON *frame, const char *url, const char *loader,
		  bool unreachable);
void frame_announce_load(struct interpreter *self, cJSON *frame);
/* Chrome's name for one of Firefox's network errors, which scripts and verdicts know. */
const char *network_error_name(const char *error);
int scripts_preload(struct interpreter *self, struct error *err);
void network_release_all(struct interpreter *self);
