/* A request's life, as every browser tells it. The strings last as long as the call. */
#pragma once

#include "core/base/base.h"

enum request_kind {
	REQUEST_OTHER,
	REQUEST_DOCUMENT,
	REQUEST_SCRIPT,
	REQUEST_STYLE,
	REQUEST_IMAGE,
	REQUEST_FONT,
	REQUEST_MEDIA,
	REQUEST_FETCH,
	REQUEST_XHR,
	REQUEST_EVENT_SOURCE,
	REQUEST_BEACON,
	REQUEST_PREFETCH,
	REQUEST_PREFLIGHT,
	REQUEST_REPORT, /* of a breach of the page's content security policy */
};

struct request_began {
	const char *id;
	const struct frame *frame; /* for a worker's request, the frame that it works for */
	const char *document;      /* the frame's `loader` that it belongs to */
	const char *worker;        /* the id of the worker that made it, or NULL */
	const char *method;
	const char *url;
	const char *body; /* if the browser gives it, or NULL */
	enum request_kind kind;
	int redirect_status; /* the same request was sent on here with this status; 0 if not */
};

struct request_answered {
	const char *id;
	int status;
	const char *mime_type;
	bool has_length;
	bool no_store;
};

struct request_ended {
	const char *id;
	const char *error; /* such as "net::ERR_CONNECTION_REFUSED", or NULL */
	bool cancelled;
};

/* As records spell it: "fetch", "xhr", "document". */
const char *request_kind_name(enum request_kind kind);
/* In any letter case; REQUEST_OTHER for a name that it does not know. */
enum request_kind request_kind_named(const char *name);
