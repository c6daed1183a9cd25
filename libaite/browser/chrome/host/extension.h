/* Loading aite's extension into Chrome, and handing its worker the bridge's token. */
#pragma once

#include "browser/broker/bridge.h"
#include "browser/broker/host.h"

struct extension {
	struct host *host;
	char *refusal; /* in Chrome's words; NULL too when it has no extensions at all */
	char *id;
	char *worker_session;
	int token_tries;
	struct bridge *bridge;
};

/* The host is ready once it is loaded, or this Chrome will not have it. */
struct extension *extension_load(struct host *host);
/* Takes in a message of Chrome's that is not a client's. Fails if the bridge cannot start. */
int extension_hear(struct extension *extension, const cJSON *message, struct error *err);
void extension_release(struct extension *extension);

/* Takes params. */
void chrome_command(struct host *host, int id, const char *session, const char *method,
		    cJSON *params);
