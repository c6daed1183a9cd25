/* Contexts: sets of tabs with their own cookies and storage. "" names the profile's own. */
#pragma once

#include "browser/browser.h"

/* A blank tab in a new context, which lasts until it is disposed of. */
enum call_end context_open(struct browser *browser, struct tab **tab);
/* A blank tab in a context that exists. */
enum call_end context_open_tab(struct browser *browser, const char *context, struct tab **tab);
/* Sends the context's downloads to the browser's folder. Each client asks for this again. */
void context_take_downloads(struct browser *browser, const char *context);
/* Disposes of every context but the profile's own and `spared`, which may be NULL. */
enum call_end contexts_dispose(struct browser *browser, const char *spared);

/*
 * Leaves the tab as a new context would be, in a sixth of the time. Not enough once
 * browser->deep_state is set, or the context has another tab.
 */
enum call_end context_wipe(struct browser *browser, struct tab *tab);

/* Shows an empty page of that origin, whose server is not asked, for the sake of its storage. */
enum call_end context_visit_blank(struct browser *browser, struct tab *tab, const char *origin);

/* As a saved session has them: {name, value, domain or url, path, expires, httpOnly, …}. */
enum call_end context_cookies(struct browser *browser, const char *context, cJSON **cookies);
enum call_end context_set_cookies(struct browser *browser, const char *context,
				  const cJSON *cookies);

/* The tab that the last client of a kept browser left current, or NULL. */
struct tab *browser_current_tab(const struct browser *browser);
/* Empties the clipboard, which all contexts share, from a blank tab. */
enum call_end browser_clear_clipboard(struct browser *browser, const struct tab *tab);
