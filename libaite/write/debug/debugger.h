/*
 * The process that holds a test under `aite debug`. It is the test's one execution from first to
 * last, so mocks, sessions, clocks and the served app all stay as they are while it is paused.
 */
#pragma once

#include "run/execution.h"

enum fate {
	FATE_STAY,
	FATE_AGAIN,
	FATE_NEXT, /* the test has reached its end */
	FATE_CLOSE,
};

struct debugger {
	struct stage stage; /* first, so that an execution leads back here */
	const char *file;
	cJSON *names; /* of the test at hand, and those that wait their turn */
	cJSON *kept;  /* all that the execution may still point at: versions of the test, entries */
	const cJSON *test;
	struct execution *x;
	bool started;
	bool resumed; /* it has gone on from a pause */
	int next;     /* the command that it stands at */
	cJSON *seen;  /* the state of the last outline */
	enum fate fate;

	int client;
	cJSON *request;
	cJSON *told;   /* the entries that this client has heard of */
	cJSON *answer; /* its last word, once that is known */
};
