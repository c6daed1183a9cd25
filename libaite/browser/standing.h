/* Orders that hold for every tab, frame or worker, present and to come, until they are dropped. */
#pragma once

#include "browser/browser.h"

enum reach {
	REACH_TABS = 1,
	REACH_FRAMES = 2, /* those in a process of their own */
	REACH_WORKERS = 4,
	REACH_PAGES = REACH_TABS | REACH_FRAMES,
	REACH_ALL = REACH_PAGES | REACH_WORKERS,
};

/* Both take params. The first reaches only those that are there now. */
void browser_tell(struct browser *browser, enum reach reach, const char *method, cJSON *params);
void standing_order(struct browser *browser, enum reach reach, const char *method, cJSON *params);
/* Gives a new session, which is of one kind, the orders that reach it. */
void standing_apply(struct browser *browser, const char *session, enum reach kind);
