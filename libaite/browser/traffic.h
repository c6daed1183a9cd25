/* The requests that pages make: which are in flight, and which are an action's writes. */
#pragma once

#include "browser/browser.h"

/* A request of this tab's that a settled page would not have in flight, or NULL. */
const char *traffic_in_flight(const struct journal *journal, const struct tab *tab);
/* Whether a stream or steady polling is feeding the page. */
bool traffic_is_feeding(const struct journal *journal);
/* Whether a write that this action caused has no answer yet. */
bool traffic_is_writing(const struct journal *journal, int action);

/* Drops the requests of a frame (NULL: of all), except those of the document with that loader. */
void traffic_forget(struct journal *journal, const struct frame *frame, const char *loader);
void traffic_forget_worker(struct journal *journal, const char *session);
