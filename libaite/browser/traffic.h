/* The requests that pages make: which are in flight, and which are an action's writes. */
#pragma once

#include "browser/browser.h"

struct awaited {
	const char *words; /* "GET http://…", or NULL if there is no such request */
	bool owed;         /* the last action caused it, or the load if there has been none */
};

/* A request of this tab's that the next action waits for; or with `all`, that an absence does. */
struct awaited traffic_awaited(const struct journal *journal, const struct tab *tab, bool all);
/* A write that an action caused and that has no answer yet, in words; or NULL. */
const char *traffic_unanswered_write(const struct journal *journal);
/* The requests in flight have been waited for long enough: they, and their like, are long polls. */
void traffic_waive(struct journal *journal);
/* What the witness says of a request: {request, rootedMs, loops, unheeded}, or {read}. */
void traffic_hear_witness(struct journal *journal, const cJSON *notice);
