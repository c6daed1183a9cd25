/*
 * What other rooms may ask of a browser, beyond its pages' agent and its input. Each protocol fills
 * the table in. A `context` of "" is the profile's own.
 */
#pragma once

#include "browser/browser.h"

struct arrival {
	char *error;       /* why the page did not load; NULL if it did */
	bool error_status; /* only because its status is an error, and it has no body */
	bool is_download;
	bool same_document;
};

/* What every page, present and to come, is to meet. NULL leaves a thing as it is. */
struct climate {
	const char *locale;
	const char *theme;
	const char *zone;
	const cJSON *location; /* {latitude, longitude} */
};

/* A request, or its reply, that waits for a word. It lasts until its handler returns. */
struct held {
	struct browser *browser;
	const char *session;
	const char *id;
	const char *traffic_id; /* its id among the journal's requests; may be NULL */
	const char *frame;
	const char *kind;           /* "Document", "Fetch" and so on */
	const cJSON *request;       /* {method, url, headers} */
	int status;                 /* of a reply; 0 if there was none */
	const cJSON *reply_headers; /* [{name, value}] */
};

struct interceptor {
	void (*on_request)(const struct held *held, void *arg);
	/* Only for a request that was released with `holds_reply`. */
	void (*on_reply)(const struct held *held, void *arg);
	/* With each body that read_reply() was asked for, in order. */
	void (*on_body)(struct browser *browser, const struct buf *body, void *arg);
	void *arg;
	const char *proxy_login; /* "user:password", or NULL */
};

/* What a person does in a browser that is being recorded. */
struct onlooker {
	/* Takes the notice: the agent's, or {arrived} or {dialog}. */
	void (*on_notice)(struct frame *frame, cJSON *notice, bool from_agent, void *arg);
	/* A tab sets out for an address, and not because its page said so. */
	void (*on_departure)(struct frame *frame, const char *url, const char *kind, void *arg);
	void (*on_documents)(void *arg);
	void *arg;
};

struct operations {
	/* Such as "Chrome/126.0.6478.55". */
	char *(*product)(struct browser *browser);

	/* With a NULL `arrival` it does not wait. */
	enum call_end (*navigate)(struct browser *browser, const struct tab *tab, const char *url,
				  struct arrival *arrival);
	/* The entry `by` places from the present one: {id, url, first}, or NULL. */
	enum call_end (*history_entry)(struct browser *browser, const struct tab *tab, int by,
				       cJSON **entry);
	/* Goes to the entry, or with NULL reloads. The frame's own events tell the end. */
	enum call_end (*travel)(struct browser *browser, const struct tab *tab, const cJSON *entry);
	void (*forget_history)(struct browser *browser, const struct tab *tab);
	/* Stops a load that never ends, or else a script that does not. */
	void (*unstick)(struct browser *browser, const struct tab *tab);
	void (*show_tab)(struct browser *browser, const struct tab *tab);
	void (*close_tab)(struct browser *browser, const struct tab *tab);

	enum call_end (*clear_cookies)(struct browser *browser, const char *context);
	enum call_end (*clear_storage)(struct browser *browser, const struct tab *tab,
				       int64_t deadline);
	enum call_end (*paste)(struct browser *browser, const struct tab *tab, int64_t deadline);

	/* What is caught arrives in the journal's `dragged` and `chooser`. */
	void (*catch_drags)(struct browser *browser, const struct tab *tab, bool enabled);
	void (*catch_choosers)(struct browser *browser, const struct tab *tab, bool enabled);
	/* To the file input with that handle, or with a NULL frame to the chooser that was caught.
	 */
	enum call_end (*give_files)(struct browser *browser, struct frame *frame, int handle,
				    const cJSON *files, int64_t deadline);

	/* GONE when it does not know the zone, or the permission. */
	enum call_end (*set_climate)(struct browser *browser, const struct tab *tab,
				     const struct climate *climate);
	enum call_end (*allow)(struct browser *browser, const char *context,
			       const char *permission);
	/* Runs it in every page and worker, now and as each begins. */
	void (*preload)(struct browser *browser, const char *script);
	void (*set_offline)(struct browser *browser, bool offline);

	/* Holds every request until it is answered by one of the next three. NULL stops. */
	void (*intercept)(struct browser *browser, const struct interceptor *interceptor);
	/* These take their JSON, and act after `delay` ms. `headers` may be NULL. */
	void (*release)(const struct held *held, int delay, cJSON *headers, bool holds_reply);
	void (*fulfil)(const struct held *held, int delay, int status, cJSON *headers,
		       const char *base64_body);
	void (*refuse)(const struct held *held, int delay);
	void (*read_reply)(const struct held *held);
	void (*bypass_cache)(struct browser *browser);

	/* NULL stops. The onlooker must last until then. */
	void (*look_on)(struct browser *browser, const struct tab *tab,
			const struct onlooker *onlooker);
};

extern const struct operations chrome_operations;
