/* Parts of the agent that few tests need, and that a page is given only when they are wanted. */
#pragma once

#include "browser/browser.h"

/*
 * Gives each frame of the tab extension/agent/NAME.js, unless it has the question NAME already.
 * `library` is a script under share/aite to run first, or NULL. A frame that fails is passed over.
 */
int extras_load(struct browser *browser, const struct tab *tab, const char *name,
		const char *library, int64_t deadline, struct error *err);
