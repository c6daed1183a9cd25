/* Private to the server: a request, and the reply that its handler gives. */
#pragma once

#include <microhttpd.h>
#include <pthread.h>

#include "core/web/http_server.h"

struct exchange {
	struct http_request request; /* first, so that a request is also its exchange */
	pthread_mutex_t *turn;       /* the handlers' lock, while this one holds it */
	bool too_large;

	cJSON *reply_headers;
	struct MHD_Response *reply;
	int status;
	struct http_stream stream;
	enum http_flow flow;
	struct buf unsent;
};

static inline struct exchange *exchange_of(struct http_request *request)
{
	return (struct exchange *)request;
}
