/* Loading aite's extension into Chrome, and handing its worker the bridge's token. */
#pragma once

#include "browser/broker/bridge.h"
#include "browser/broker/channel.h"

struct extension {
	struct channel *pipe; /* borrowed */
	bool settled;         /* loaded, or this Chrome will not have it */
	char *refusal;        /* in Chrome's words; NULL too when it has no extensions at all */
	char *id;
	char *worker_session;
	int token_tries;
	struct bridge *bridge;
	struct channel relay; /* to the bridge */
};

void extension_load(struct extension *extension, struct channel *pipe);
/* Takes in a message of Chrome's that is not a client's. Fails if the bridge cannot start. */
int extension_hear(struct extension *extension, const cJSON *message, struct error *err);
void extension_release(struct extension *extension);

/* Takes params. */
void chrome_command(struct channel *pipe, int id, const char *session, const char *method,
		    cJSON *params);
