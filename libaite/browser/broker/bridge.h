/*
 * The websocket that the extension's worker connects to, on 127.0.0.1 only. libwebsockets cannot
 * share a poll loop, so it runs in a thread and is reached through a socket.
 */
#pragma once

#include "core/base/base.h"

struct bridge;

/*
 * Admits one client at a time: with this Origin, and the token as its first message. On *fd, a
 * line written goes to the worker; a line read is LINE_AGENT and a message of the worker's, or
 * LINE_BROKER and {"bridge":true} or false as it comes and goes.
 */
struct bridge *bridge_start(const char *origin, int *fd, struct error *err);
int bridge_port(const struct bridge *bridge);
const char *bridge_token(const struct bridge *bridge);
/* Close *fd first. Accepts NULL. */
void bridge_stop(struct bridge *bridge);
