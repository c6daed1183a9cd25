/*
 * An HTTP server on 127.0.0.1, over libmicrohttpd. It refuses a request whose Host is not a
 * loopback name, so that a web page cannot reach it through a DNS name of its own.
 */
#pragma once

#include "core/base/base.h"

/* One request. It lives until its reply has been sent, or the client has left. */
struct http_request {
	char *method;
	char *target;   /* path and query, exactly as sent */
	char *path;     /* decoded */
	cJSON *query;   /* decoded: json_string(request->query, "to") */
	cJSON *headers; /* lower-case names: json_string(request->headers, "origin") */
	struct buf body;
	int socket; /* readable once the client has left */
};

struct http_server;

/*
 * Handlers run in the server's threads, one at a time. If one returns with no reply, the
 * connection is closed.
 */
typedef void http_handler(struct http_request *request, void *arg);

/* Serves from now on. Port 0 takes a free one. */
struct http_server *http_server_open(int port, http_handler *handle, void *arg, struct error *err);
int http_server_port(const struct http_server *server);
/* Waits for running handlers. NULL is no server. */
void http_server_close(struct http_server *server);

/* Waits so long, or for ever if negative, while other handlers run. False if the client left. */
bool http_linger(struct http_request *request, int ms);
/* Lets other handlers run beside the rest of this one, which must then guard what it shares. */
void http_step_aside(struct http_request *request);

/* Before the reply. Line ends in the value become spaces; framing headers are passed over. */
void http_add_header(struct http_request *request, const char *name, const char *value);
/* `type` may be NULL. Adds "Cache-Control: no-store" unless that header was added. */
void http_reply(struct http_request *request, int status, const char *type, const void *body,
		size_t length);
void http_reply_text(struct http_request *request, int status, const char *text);
void http_reply_json(struct http_request *request, int status, const cJSON *value);
void http_redirect(struct http_request *request, int status, const char *location);

enum http_flow {
	HTTP_MORE,
	HTTP_END,
	HTTP_CUT, /* the client sees the body break off */
};

/* A body that is made while it is sent, beside other handlers. */
struct http_stream {
	enum http_flow (*next)(struct http_request *request, void *state, struct buf *out);
	void (*release)(void *state); /* may be NULL */
	void *state;
};

void http_reply_stream(struct http_request *request, int status, const char *type,
		       struct http_stream stream);
