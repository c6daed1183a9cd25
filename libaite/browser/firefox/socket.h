/* The websocket to Firefox, and the loop that serves it beside the client's descriptor. */
#pragma once

#include "core/base/base.h"

struct bidi_listener {
	void (*on_message)(const char *text, size_t length, void *arg);
	/* The client's descriptor can be read. False ends the loop. */
	bool (*on_client)(void *arg);
	void *arg;
};

struct bidi_socket *bidi_socket_open(int port, int client, const struct bidi_listener *listener,
				     struct error *err);
void bidi_socket_send(struct bidi_socket *socket, const char *text);
/* Returns when either side has gone. */
void bidi_socket_run(struct bidi_socket *socket);
