/* One execution of one test. Its commands return 0, or -1 once they have called fail(). */
#pragma once

#include "browser/look.h"
#include "browser/operations.h"
#include "run/outside/outside.h"
#include "run/settling/state.h"
#include "run/suite/stage.h"

enum {
	USUAL_TIMEOUT_MS = 5000
};

struct execution {
	/* For a command that has commands of its own to run, as opening a session does. */
	int (*run_command)(struct execution *x);
	struct stage *stage;
	const struct settings *settings;
	const cJSON *test;
	cJSON *result;
	struct mask mask;
	struct variables variables;
	struct journal journal;
	struct settling settling;
	struct memory *memory; /* of the lock; NULL when locks are off */

	struct gateway gateway;
	cJSON *mocks; /* oldest first */
	cJSON *sent;  /* by pages, in this step and the one before */
	struct interceptor interceptor;
	bool visited_blank; /* the tab's history holds a page of aite's own */
	bool reached_finally;
	int excused_errors; /* pages threw these before cleaning up began */
	bool cleaning_up;   /* `finally` runs after a failure */

	struct visitor *visitors;
	struct visitor *visitor; /* the current one */
	struct browser *browser; /* the current visitor's */

	/* The running command. */
	int step;             /* from 1; 0 during `start` */
	int position;         /* in its step, from 1 */
	const cJSON *written; /* as in the test, with templates */
	cJSON *command;       /* expanded */
	const cJSON *options; /* of the expanded command */
	cJSON *entry;         /* its place in the result */
	int64_t timeout;
	int64_t deadline;
	int64_t look_again_at; /* for a wait that no change in the page will end */
	struct frame *acted_in;
	cJSON *confirmation; /* the question that will confirm its action */
	bool had_moment;
	struct element met; /* by a check that passed; it may have no frame */
	bool reviewing;     /* it is a check that is being made again */

	const struct tab *sketched; /* by the latest moment */
	cJSON *pictures; /* the words in each one, by path, if the test may yet learn a secret */
	cJSON *failure;
	/* What the failure is about, for the picture and the near misses. */
	struct place blamed; /* an earlier command, if it has an entry */
	struct element culprit;
	struct matches rivals;
	cJSON *missing; /* a target */

	const cJSON *request; /* the latest `request` command, as written */
	struct reply reply;
	/* How it was sent, so that a poll asks the same question. */
	cJSON *request_values;
	struct visitor *requester;
	int request_action;
	cJSON *resumed_request; /* one that an earlier client left, under --resume */
	bool wrote;             /* it may have changed the app from outside the page */

	/* Fault injection. */
	int writes_alike; /* to the address that the fault is for */
	bool has_ended;   /* what pages send from now on has nobody to watch over it */
	struct precedent *precedent;
	struct overheard *overheard; /* the replies that are to be read, oldest first */
};

struct place place_now(const struct execution *x);
/* How long the running command may take. */
int64_t command_timeout(const struct execution *x);
/* The nth argument of the running command, from 0, or "". */
const char *command_arg(const struct execution *x, int index);
/* A path in the running command, which is relative to the file that holds it. */
char *command_path(const struct execution *x, const char *path);
/* --base-url, else the address at which the script's folder is served. NULL after fail(). */
const char *execution_base_url(struct execution *x);
/* An address as `goto` reads it. NULL after fail(). */
char *execution_resolve(struct execution *x, const char *reference);
/* Says something of the running command in the result. */
void command_note(struct execution *x, const char *format, ...) PRINTF_LIKE(2, 3);
