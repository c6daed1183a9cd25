/*
 * aite-browser's work: one browser, lent to one client at a time. It passes messages
 * on, and answers for the net as `judge` says. docs/contributing/bridge.md has the protocol.
 */
#pragma once

#include "browser/net.h"
#include "core/settings/settings.h"

/*
 * Takes `client`, a socket to the first client, who also hears of any failure. With no name, it
 * ends when that client leaves; with one, when it has gone unused for the `idle` setting.
 */
int broker_serve(const struct settings *settings, const char *name, int client, net_judge *judge,
		 struct error *err);
