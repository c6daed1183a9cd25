/* Private to this folder: a `request` command, expanded and ready to send. */
#pragma once

#include "run/outside/outside.h"

struct request_plan {
	char *method;
	char *url;
	char *basic;
	cJSON *headers; /* "Name: value" lines */
	cJSON *parts;   /* NULL unless it sends files */
	struct buf body;
};

/* Release the plan whether or not this fails. */
int request_plan_make(const struct outside *outside, const cJSON *command,
		      struct request_plan *plan, struct error *err);
/* The line of the first header with this name, or NULL. */
cJSON *request_plan_header(const struct request_plan *plan, const char *name);
void request_plan_release(struct request_plan *plan);
