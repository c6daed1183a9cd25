/* `aite explore`: from an app to proposed journeys, and from the approved ones to scripts. */
#pragma once

#include "write/author/talk.h"

/* crawl.c */
/* Follows the open page's links within its site, and appends each page's outline to `pages`. */
int explore_crawl(struct live *live, struct buf *pages, struct error *err);

/* propose.c */
/* Asks the model for journeys that `tests` lack, and writes them. Returns [{title, journey, text}].
 */
cJSON *explore_propose(struct talk *talk, const char *pages, const cJSON *tests, struct error *err);

/* verb.c */
int verb_explore(const struct settings *settings, struct error *err);
