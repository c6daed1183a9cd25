/* The extension that keeps from the server what BiDi cannot hold: see extension/firefox/net. */
#pragma once

#include "browser/broker/bridge.h"
#include "browser/broker/host.h"

/* Firefox's preferences give it this address, which is the bridge's Origin. */
#define NET_EXTENSION_UUID "a17e0000-0000-4000-8000-000000000001"

/* Copies it into the folder, with what it needs to reach the bridge. */
int net_extension_write(const struct bridge *bridge, const char *folder, struct error *err);
/* Takes in a line of the bridge's. Returns whether it is for the client. */
bool net_extension_hear(struct host *host, const char *line);
