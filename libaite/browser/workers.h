/* The dedicated, shared and service workers that are running. */
#pragma once

#include "browser/browser.h"

enum worker_kind {
	WORKER_DEDICATED,
	WORKER_SHARED,
	WORKER_SERVICE,
};

enum worker_state {
	WORKER_RUNNING,
	WORKER_STARTING, /* a question now would let its script run ahead of the witness */
	WORKER_STOPPED,  /* it answers nothing until a page starts it again */
};

/* It is freed as it ends, so hold its id, and not the pointer, across a call. */
struct web_worker {
	struct web_worker *next;
	char *id;
	char *url;
	char *owner; /* the id of a dedicated worker's frame, or of another's context */
	enum worker_kind kind;
	enum worker_state state;
};

void worker_add(struct browser *browser, const char *id, enum worker_kind kind, const char *owner,
		const char *url);
/* Forgets it and its requests. An id that names no worker is passed over. */
void worker_remove(struct browser *browser, const char *id);
void workers_release(struct browser *browser);

/*
 * A shared worker is frozen, with no word of it, once its pages are all in the back/forward cache.
 * So it counts as stopped until it next speaks, as it does when a page connects.
 */
void workers_page_left(struct browser *browser, const struct tab *tab);

/* These give NULL for one that has gone. */
struct web_worker *worker_find(const struct browser *browser, const char *id);
/* A shared or a service worker works for the tab of its context that was used last. */
struct frame *frame_of_worker(const struct browser *browser, const struct web_worker *worker);

/*
 * Evaluates the expression in each of the tab's workers, and awaits it if it is a promise.
 * `answers` becomes [{worker, url, value}], with `busy:true` in place of the value where none came
 * by the deadline. A worker that ends meanwhile, or throws, is left out.
 */
enum call_end workers_evaluate(struct browser *browser, const struct tab *tab,
			       const char *expression, int64_t deadline, cJSON **answers);
