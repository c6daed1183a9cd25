/*
 * Choosing, among the targets that are unique in an element's frame, one that is unique in its tab.
 * Unlike naming_choose() it does not need the element, which a person's click may have removed.
 */
#pragma once

#include "browser/browser.h"

/* A tab as it was when an element was named. */
struct naming_place {
	struct frame *frame;
	int frames;    /* how many the tab had */
	int documents; /* rises whenever one of them navigates */
};

struct naming_place naming_place(const struct browser *browser, struct frame *frame);

/*
 * `naming` is the agent's {unique, counted, place, alone}. Returns {target, doubtful}: doubtful
 * when the tab's other frames changed before they could be searched.
 */
cJSON *target_prove(struct browser *browser, const struct naming_place *place, const cJSON *naming);
