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
/* After a change to the mocks or the connection: tells the net behind each browser. */
void network_recast(struct execution *x);
void network_detach(struct browser *browser);

/* mock.c */
/* At the test's end: fails if a mock that is not optional has answered nothing. */
int mocks_finish(struct execution *x);
/* [{source, line, answered}], or NULL for none. */
cJSON *mocks_account(const struct execution *x);

/* sent.c */
void sent_note(struct execution *x, const cJSON *request);
/* A file that a page has been given, and may send. */
void sent_expect_file(struct execution *x, const char *path);
/* Walks those of this step and the last that a `sent:` names, oldest first, from NULL. */
cJSON *sent_next(const struct execution *x, const char *route, const cJSON *after);
/* False if a part of it is not known. */
bool sent_body(const cJSON *sent, struct buf *body);
/* What was sent in their place, in words. */
char *sent_instead(const struct execution *x, const char *route);
