/*
 * A test's hand on the pages' requests. Chrome pauses each for a word from here only if the test
 * mocks, checks what was sent, adds headers or injects a fault.
 */
#pragma once

#include "run/wait.h"

/* intercept.c */
/* For each browser that the test comes to use. */
void network_attach(struct execution *x, struct browser *browser);
/* From now on, whatever the test's text says. */
void network_intercept(struct execution *x, struct browser *browser);
void network_detach(struct browser *browser);

/* mock.c */
/* At the test's end: fails if a mock that is not optional has answered nothing. */
int mocks_finish(struct execution *x);
/* [{source, line, answered}], or NULL for none. */
cJSON *mocks_account(const struct execution *x);

/* sent.c */
void sent_note(struct execution *x, const cJSON *request);
/* Counts those of this step and the last that a `sent:` names. `body` gets the newest one's. */
int sent_count(const struct execution *x, const char *route, struct buf *body);
/* What was sent in their place, in words. */
char *sent_instead(const struct execution *x, const char *route);
