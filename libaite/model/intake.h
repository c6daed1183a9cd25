/*
 * Whether a server gave its model the whole question. Some cut a long prompt, or drop a picture,
 * and answer as usual. Only the count of tokens shows it, so a count that looks wrong is put to
 * the test: it must grow with the prompt, and fall without the picture.
 */
#pragma once

#include "model/call.h"

struct intake_probe {
	/* The tokens that the server counts in a question: 0 if it gives none, or -1 with err. */
	int64_t (*count)(void *arg, const char *prompt, const char *image, struct error *err);
	void *arg;
};

/* For a call that was answered. */
int intake_check(const struct model_call *call, const struct intake_probe *probe,
		 struct error *err);
