/* Private to the server: one client's connection, and the request it is on. */
#pragma once

#include <pthread.h>
#include <stdatomic.h>

#include "core/web/http_server.h"

enum connection_state {
	CONNECTION_READING,
	CONNECTION_HANDLING,
	CONNECTION_REPLIED,
};

struct connection {
	struct http_request request; /* first, so that a request is also its connection */
	struct http_server *server;
	struct connection *next;
	struct lws *socket; /* NULL once the client has left */
	enum connection_state state;
	bool closing; /* after the reply */

	struct buf input;
	struct buf reply_headers;
	struct buf output;
	size_t sent;
	int64_t send_at;

	/* What http_later() or http_in_background() was given. */
	http_handler *continuation;
	void *continuation_arg;
	int64_t continue_at;
	pthread_t thread;
	bool in_background;
	atomic_bool background_done;
};

static inline struct connection *connection_of(struct http_request *request)
{
	return (struct connection *)request;
}

enum {
	REQUEST_INCOMPLETE = 0,
	REQUEST_WHOLE = 200,
};

/* Moves input into the request. Returns one of the above, or the status that refuses it. */
int connection_read_request(struct connection *connection);
/* Forgets the request and its reply, keeping any input that follows it. */
void connection_reset(struct connection *connection);
