/*
 * A small HTTP/1.1 server, bound to 127.0.0.1. It refuses a request whose Host is not a loopback
 * name, so that a web page cannot reach it through a DNS name of its own.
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
};

struct http_server;

/* Replies, or calls http_later() or http_in_background(). Doing none leaves the client waiting. */
typedef void http_handler(struct http_request *request, void *arg);

/* Port 0 takes a free one. Connections wait until http_server_run(). */
struct http_server *http_server_open(int port, http_handler *handle, void *arg, struct error *err);
int http_server_port(const struct http_server *server);
/* Also stop once fd, such as interrupt_fd(), is readable. */
void http_server_stop_on(struct http_server *server, int fd);
void http_server_run(struct http_server *server);
/* From a handler: http_server_run() returns once the finished replies have been sent. */
void http_server_stop(struct http_server *server);
/* Waits for background handlers. */
void http_server_close(struct http_server *server);

/* Before the reply. Line ends in the value become spaces; framing headers are passed over. */
void http_add_header(struct http_request *request, const char *name, const char *value);
/* Before the reply: holds it back for so long, while other requests are served. */
void http_delay(struct http_request *request, int ms);
/* `type` may be NULL. Adds "Cache-Control: no-store" unless that header was added. */
void http_reply(struct http_request *request, int status, const char *type, const void *body,
		size_t length);
void http_reply_text(struct http_request *request, int status, const char *text);
void http_reply_json(struct http_request *request, int status, const cJSON *value);
void http_redirect(struct http_request *request, int status, const char *location);

/* A reply of no stated length, such as an event stream. It ends with http_hang_up(). */
void http_stream_start(struct http_request *request, int status, const char *type);
void http_stream_add(struct http_request *request, const void *bytes, size_t length);
/* Closes the connection after whatever has been written, which may be nothing. */
void http_hang_up(struct http_request *request);

/* Calls handle after so long, unless the client has left by then. */
void http_later(struct http_request *request, int ms, http_handler *handle, void *arg);
/*
 * Calls handle in a thread of its own, where it may block. Its reply is sent when it returns. It
 * must not call http_later(), and must guard whatever it shares with other handlers.
 */
void http_in_background(struct http_request *request, http_handler *handle, void *arg);
