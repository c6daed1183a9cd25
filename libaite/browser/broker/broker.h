/*
 * aite-browser's work: one Chrome and its bridge, lent to one client at a time. It passes messages
 * on and decides nothing. docs/bridge.md has the protocol.
 */
#pragma once

#include "core/settings/settings.h"

/*
 * Takes `client`, a socket to the first client, who also hears of any failure. With no name, it
 * ends when that client leaves; with one, when it has gone unused for the `idle` setting.
 */
int broker_serve(const struct settings *settings, const char *name, int client, struct error *err);
