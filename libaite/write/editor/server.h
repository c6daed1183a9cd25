/* The language server: the protocol's framing, and which request gets which answer. */
#pragma once

#include "core/settings/settings.h"
#include "write/editor/workspace.h"

/* Starts as {0}. */
struct server {
	struct workspace workspace;
	cJSON *manual;
	struct buf in;
	struct buf out; /* for the editor */
	bool shut_down;
	bool exited;
};

/* Answers every whole message in `in`, and marks the documents that they changed. */
void server_take(struct server *server);
void server_release(struct server *server);
/* Serves stdin and stdout. */
int server_run(const struct settings *settings, struct error *err);
