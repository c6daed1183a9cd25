/* Reading the current page of a kept browser, in all its frames. */
#pragma once

#include "browser/look.h"

struct page {
	struct browser *browser;
	struct tab *lent; /* set this and `browser` to read a tab of one's own */
	struct look look;
	/* {url, title, modal?, cut?, items}. Items are as in outline.js, each with `in`, its frame.
	 */
	cJSON *content;
};

#define AUTO_PAGE __attribute__((cleanup(page_release)))

/* Waits a little for the page to load. `within` is an expanded target, or NULL. */
int page_read(struct page *page, const char *browser, const cJSON *within, struct error *err);
/*
 * Returns 1 with a target for an item that has a handle, 0 if its element has gone, or -1. It
 * prepares the items after it in the same array too.
 */
int page_target(struct page *page, cJSON *item, cJSON **target, struct error *err);
void page_release(struct page *page);

/*
 * The [{text, place}] that have come up in the current tab since this was last called; `place` is
 * in-view, out-of-view or gone. A page that cannot be read has none.
 */
cJSON *page_news(const char *browser);

/* Gives the current tab the cookies of a saved session, which itself stays as it is. */
int page_lend_session(const char *browser, const char *name, struct error *err);
