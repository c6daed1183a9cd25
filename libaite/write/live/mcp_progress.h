/* Telling a client that a long call is alive, and which tests it has finished. */
#pragma once

#include "core/base/base.h"

enum {
	MCP_PROGRESS_MS = 2000
};

/* Of one call. Zero all but `told_at`. */
struct mcp_progress {
	size_t read; /* of the program's output */
	int tests;
	int64_t told_at;
};

/* What there is to tell, given all that the program has printed so far; or NULL. */
char *mcp_progress_news(struct mcp_progress *progress, const char *printed);
/* The notification for a request, or NULL if it asked for none. `count` must grow each time. */
cJSON *mcp_progress_notification(const cJSON *request, int count, const char *message);
