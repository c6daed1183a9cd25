/* The websocket to Firefox. libwebsockets cannot share a poll loop, so it runs in a thread. */
#pragma once

#include "core/base/base.h"

/* *fd carries its messages both ways, each ended by a NUL, and ends when it does. */
struct bidi_socket *bidi_socket_open(int port, int *fd, struct error *err);
/* Close *fd first. Accepts NULL. */
void bidi_socket_close(struct bidi_socket *socket);
