/* `aite explore`: from an app to proposed journeys, and from the approved ones to scripts. */
#pragma once

#include "write/author/talk.h"

/* links.c */
/* Whether an outline's control, on the page at this address, is a link that asks only for a page.
 */
bool link_is_plain(const cJSON *link, const char *page);
/* Clicks it with the server out of reach. Returns whether it sets straight out for its address, or
 * -1. */
int link_goes_straight(struct live *live, const cJSON *link, const char *page, struct error *err);
/* From now on pages may write only where the first one did as it loaded: that is how they read. */
int links_hold_writes(struct live *live, const cJSON *first_visit, struct error *err);
/* Returns whether the page opened, or -1. */
int link_open(struct live *live, const char *address, struct error *err);

/* crawl.c */
/* Follows the open page's links within its site, and appends each page's outline to `pages`. */
int explore_crawl(struct live *live, const cJSON *first_visit, struct buf *pages,
		  struct error *err);

/* propose.c */
/* Asks the model for journeys that `tests` lack, and writes them. Returns [{title, journey, text}].
 */
cJSON *explore_propose(struct talk *talk, const char *pages, const cJSON *tests, struct error *err);

/* verb.c */
int verb_explore(const struct settings *settings, struct error *err);
