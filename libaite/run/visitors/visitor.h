/* Visitors: each has its own cookies, storage and current tab. A test starts as "main". */
#pragma once

#include "run/execution.h"
#include "run/session/renewals.h"
#include "run/session/session.h"

struct visitor {
	struct visitor *next;
	char *name;
	struct browser *browser; /* the stage's, unless it has a session */
	char *context;           /* as its tabs give it */
	struct tab *tab;
	bool handed_over; /* the tab is current because the one it opened has closed */
	struct session session;
	struct renewals renewals; /* if its session is a copy */
};

/* Makes the first visitor: a clean one, a session's, or under --resume those that were left. */
int visitors_begin(struct execution *x);
/* Saves sessions, and leaves word of the shared browser's state for the next test. */
void visitors_end(struct execution *x);

/* Adds a visitor in this tab, and makes it the current one. */
struct visitor *visitor_add(struct execution *x, const char *name, struct browser *browser,
			    struct tab *tab);
void visitor_become(struct execution *x, struct visitor *visitor);
/* Gives a browser this test's journal, viewport and other wishes. */
void visitor_prepare_browser(struct execution *x, struct browser *browser);
/* The current visitor's context, as browser/context.h names it. */
const char *visitor_context(const struct execution *x);
const char *visitor_context_of(const struct visitor *visitor);

/* The current tab. When it has closed, its opener or else the one used before it; or NULL. */
struct tab *visitor_tab(struct execution *x);
void visitor_use_tab(struct execution *x, struct tab *tab);
bool visitor_owns(const struct visitor *visitor, const struct tab *tab);
