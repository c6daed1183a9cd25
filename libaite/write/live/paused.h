/*
 * Speaking to a test that `aite debug` has paused: see write/debug/debugger.h. A client sends one
 * `ask` record. It hears any `said` records, then an `error` or an answer (see verbs.h). Sending
 * more, or leaving, asks a running test to pause.
 */
#pragma once

#include "core/settings/settings.h"

/* What it is kept under, beside the browsers. */
char *paused_name(const struct settings *settings);
bool paused_is_open(const struct settings *settings);
/* Ends it, if there is one. */
int paused_end(const struct settings *settings, struct error *err);

/* A socket, or -1. */
int paused_connect(const struct settings *settings, struct error *err);
/* Takes the request, and adds the client's flags to it. Prints what is said, unless --json. */
cJSON *paused_ask(const struct settings *settings, int socket, cJSON *request, struct error *err);
