/*
 * All that may be asked of a browser. Each protocol fills the table in, and tells what it hears
 * through events.h. A `context` of "" is the profile's own.
 */
#pragma once

#include "browser/browser.h"
#include "browser/code.h"
#include "browser/input.h"
#include "browser/request.h"

/* The address and the body of context_visit_blank()'s page: <link rel=icon href=data:,> */
#define BLANK_PATH "/.aite-blank"
#define BLANK_BASE64 "PGxpbmsgcmVsPWljb24gaHJlZj1kYXRhOiw+"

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
	int slowdown;          /* of the pages' scripts and drawing; 0 for none */
};

/* A request, or its reply, that waits for a word. It lasts until its handler returns. */
struct held {
	struct browser *browser;
	const char *route;
	const char *id;
	const char *traffic_id; /* its id among the journal's requests; may be NULL */
	const char *frame;
	enum request_kind kind;
	const cJSON *request; /* {method, url, headers, has_body, pieces?:[{bytes?}]}, in base64 */
	int status;           /* of a reply; 0 if there was none */
	const cJSON *reply_headers; /* [{name, value}] */
};

struct interceptor {
	void (*on_request)(const struct held *held, void *arg);
	/* Only for a request that was released with `holds_reply`. */
	void (*on_reply)(const struct held *held, void *arg);
	/* With each body that read_reply() was asked for, once it is whole, and its held's id. */
	void (*on_body)(const char *id, const struct buf *body, void *arg);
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
	const char *name;
	/* Such as "Chrome/126.0.6478.55". */
	char *(*product)(struct browser *browser);

	/* For call.c. `send` takes {id, method, params?}; `hear` gets every event and reply. */
	void (*send)(struct browser *browser, const char *route, cJSON *command);
	void (*hear)(struct browser *browser, const cJSON *message);
	/* Learns of the tabs that are open, and asks to hear of those to come. */
	enum call_end (*follow)(struct browser *browser);
	/* Frees what that began. May be NULL. */
	void (*forget)(struct browser *browser);

	/* For context.h, which describes them. The list leaves the profile's own context out. */
	enum call_end (*make_context)(struct browser *browser, char **context);
	enum call_end (*list_contexts)(struct browser *browser, cJSON **contexts);
	void (*drop_context)(struct browser *browser, const char *context);
	enum call_end (*open_tab)(struct browser *browser, const char *context, int64_t deadline,
				  struct tab **tab);
	void (*take_downloads)(struct browser *browser, const char *context);
	enum call_end (*wipe)(struct browser *browser, struct tab *tab);
	void (*serve_blank)(struct browser *browser, const struct tab *tab, bool enabled);
	enum call_end (*run_as_user)(struct browser *browser, const struct tab *tab,
				     const char *script);
	enum call_end (*get_cookies)(struct browser *browser, const char *context, cJSON **cookies);
	enum call_end (*set_cookies)(struct browser *browser, const char *context,
				     const cJSON *cookies);
	void (*set_viewport)(struct browser *browser, const struct tab *tab);
	/* In a kept browser, leaves the tab as it is between clients. NULL if it is so anyway. */
	void (*hold_tab)(struct browser *browser, const struct tab *tab);
	void (*attach_passkeys)(struct browser *browser, const struct tab *tab);

	/* For agent.h and workers.h. The first two send a command, whose result the third reads.
	 * `ask_worker` is NULL where no script can be run in a worker. */
	void (*send_script)(struct browser *browser, const struct frame *frame, const char *code,
			    bool has_value);
	void (*ask_worker)(struct browser *browser, const struct web_worker *worker,
			   const char *expression);
	cJSON *(*value_in)(cJSON *result, const char **thrown);
	enum call_end (*make_world)(struct browser *browser, struct frame *frame, int64_t deadline);
	/* Calls the parent's nameFrame() with the element that holds the child. */
	enum call_end (*name_frame)(struct browser *browser, const struct frame *parent,
				    const struct frame *child, int64_t deadline);

	/* For input.h. With no button the mouse moves; with one, `button_down` says which way. */
	void (*use_mouse)(struct input *input, struct point point, const char *button, int count);
	void (*use_key)(struct input *input, const struct key *key, bool down);
	void (*insert_text)(struct input *input, const char *text);
	void (*compose)(struct input *input, const char *text);
	void (*touch)(struct input *input, const struct point *point);
	void (*drag)(struct input *input, const char *phase, struct point point, const cJSON *data,
		     int modifiers);

	/* Whether the page listens for its own load. Asked only of a frame with a `parsed_at`. */
	bool (*waits_for_load)(struct browser *browser, const struct frame *frame,
			       int64_t deadline);
	void (*answer_dialog)(struct browser *browser, const struct frame *frame, bool accept,
			      const char *text);
	/* Gives {data}, a PNG in base64, of the viewport or of an area measured from its corner. */
	enum call_end (*capture)(struct browser *browser, const struct tab *tab, const cJSON *area,
				 int64_t deadline, cJSON **picture);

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
	/*
	 * Puts it to the witness of every page and worker that begins from now on, in place of the
	 * last one. NULL puts none. It does not wait.
	 */
	void (*keep_time)(struct browser *browser, const cJSON *question);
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

	/* What the browser still holds, with no request made. Either may be NULL. */
	/* The body of the answer to one of the journal's `exchanges`. */
	enum call_end (*read_answer)(struct browser *browser, const cJSON *exchange,
				     int64_t deadline, struct buf *body);
	/* Adds the tab's pictures, fonts and style sheets, by address: {type, base64}. */
	void (*read_resources)(struct browser *browser, const struct tab *tab, int64_t deadline,
			       cJSON *resources);

	/* Counting begins afresh for each test, and is read at its end. Both may be NULL. */
	void (*measure_code)(struct browser *browser);
	void (*read_code)(struct browser *browser, int64_t deadline, code_reader *read, void *arg);

	/* NULL stops. The onlooker must last until then. */
	void (*look_on)(struct browser *browser, const struct tab *tab,
			const struct onlooker *onlooker);
};

extern const struct operations chrome_operations, firefox_operations;
