/*
 * The requests that pages make, as the browser tells them: the record of each, and which are
 * writes. The witness reports a page's fetch() and XMLHttpRequest to the ledger. The rest is
 * reported here.
 */
#pragma once

#include "browser/browser.h"
#include "browser/request.h"

/* A redirect begins again under the same id. A request whose frame is not known has a NULL one. */
void traffic_began(struct browser *browser, const struct request_began *request);
void traffic_answered(struct browser *browser, const struct request_answered *answer);
void traffic_ended(struct browser *browser, const struct request_ended *end);

/* `worker` is the id of the worker that the witness is in, or NULL. */
void traffic_hear_witness(struct browser *browser, const struct frame *frame, const char *worker,
			  const cJSON *notice);
/* Adds the tab's requests that no witness knows of to the survey that is under way. */
void traffic_add_works(struct journal *journal, const struct tab *tab);
