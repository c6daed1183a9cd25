/* Visitors who are signed in by a saved session, each in a Chrome of its own. */
#pragma once

#include "run/visitors/visitor.h"

/* Opens and checks every session that the test names, before it does anything. */
int session_visitors_open(struct execution *x);
/* The visitor who has this session, opened now if need be. NULL after fail(). */
struct visitor *session_visitor(struct execution *x, const char *name);
/* Saves what has changed in the current visitor's session, so that a killed run loses nothing. */
void session_visitor_save(struct execution *x);
/* Before a mock or `offline`: what pages store after those may be made up, or owed to the server.
 */
void sessions_note_storage(struct execution *x);
/* Before `clear`: the current visitor is no longer who the session signed in. */
void session_visitor_disown(struct execution *x);
void session_visitor_close(struct execution *x, struct visitor *visitor);

/* A blank tab, with the session's cookies and passkeys put back. NULL with browser->trouble. */
struct tab *session_restore(struct browser *browser, const struct session *session);
