/*
 * What a script does outside the browser. Each function expands its own templates, since each has
 * its own way to keep a value data. A wrong script fails with EXIT_INVALID; an outcome that fails
 * the test, and that a poll may try again, with EXIT_FAILED and what was found as the message.
 */
#pragma once

#include "language/check/variables.h"
#include "run/network/gateway.h"

struct outside {
	struct variables *variables;
	const char *folder;   /* of the file that holds the command */
	const char *base_url; /* NULL when there is none */
	const char *checks;   /* the folder of programs that `call` may run */
	int64_t deadline;
	const struct gateway *gateway; /* may be NULL */
};

struct reply {
	char *url;
	int status;
	struct buf body;
	cJSON *cookies; /* those it set or removed, as Chrome's Storage.setCookies takes them */
};

/* Resolves `reference` as `goto` does. A relative one needs a base. */
char *outside_resolve_url(const char *base_url, const char *reference, struct error *err);
/*
 * Sends a `request` command. `cookies` are as Chrome's Storage.getCookies gives them. Any status
 * is a reply: the caller judges it.
 */
int outside_request(const struct outside *outside, const cJSON *command, const cJSON *cookies,
		    struct reply *reply, struct error *err);
void reply_release(struct reply *reply);

char *outside_json(const struct outside *outside, const char *filter, const struct buf *body,
		   struct error *err);
char *outside_sql(const struct outside *outside, const char *query, const char *db,
		  struct error *err);
/* Runs a `call` command, and sets the variables that it prints. */
int outside_call(const struct outside *outside, const cJSON *command, struct error *err);
