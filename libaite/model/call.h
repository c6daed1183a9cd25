/* One call to one model, and the two ways of making it. */
#pragma once

#include "core/settings/settings.h"
#include "model/ledger.h"

enum {
	MODEL_REPLY_MAX_BYTES = 1024 * 1024
};

struct model_call {
	const struct settings *settings;
	const char *command; /* a shell command, or NULL to use the API */
	const char *name;    /* the API's name for the model */
	const char *prompt;
	const char *image;
	int64_t reply_tokens;
	int64_t deadline;
	/* Filled in, even by a call that fails. */
	bool delivered;     /* the model may have worked, and so may be paid for */
	struct usage usage; /* what the model's side reported */
	bool has_cost;
	int lost_tries; /* that were sent, and whose connection dropped */
	/* Of the last reply alone. */
	int64_t prompt_tokens;
	int64_t answer_tokens;
	bool refused;     /* for what it asked, and not for the moment */
	bool server_cuts; /* it is of a make that shortens a long prompt and does not say so */
};

char *model_call_command(struct model_call *call, struct error *err);
char *model_call_api(struct model_call *call, struct error *err);

/* The key for the configured API, or NULL. */
const char *model_api_key(const struct settings *settings);
/* Reads an Anthropic or OpenAI `usage` object. */
void model_call_note_usage(struct model_call *call, const cJSON *usage);
