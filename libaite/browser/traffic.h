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

/* A mock answers the request with this id, which may be NULL, during the latest action. */
void traffic_note_mocked(struct journal *journal, const char *id);
/* The journal is about to drop this entry, though its request may not have ended. */
void traffic_forget_entry(struct journal *journal, const cJSON *entry);

/* Drops the requests of a frame (NULL: of all), except those of the document with that loader. */
void traffic_forget(struct journal *journal, const struct frame *frame, const char *loader);
void traffic_forget_worker(struct journal *journal, const char *session);
