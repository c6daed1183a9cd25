/* The tabs and frames that the browser has told us of. */
#pragma once

#include "browser/browser.h"

/* Frees the tabs and frames that have gone. No journal may still hold their requests. */
void browser_sweep(struct browser *browser);

/* These give NULL for one that has gone. */
struct tab *tab_find(const struct browser *browser, const char *id);
struct frame *frame_find(const struct browser *browser, const char *id);
/* The topmost frame that a route reaches. */
struct frame *frame_of_route(const struct browser *browser, const char *route);

/* Whether it shows a document of which only a part arrived. */
bool frame_is_cut_off(const struct frame *frame);
/* Whether the document it shows is about to be replaced. */
bool frame_is_leaving(const struct frame *frame);
/* Waits until the frame is neither leaving nor loading, for at most the browser's load timeout. */
enum call_end frame_await_load(struct browser *browser, const struct frame *frame);

/* How many navigations have ended in the tab's frames together. */
int frames_navigated(const struct browser *browser, const struct tab *tab);

void tab_set_viewport(struct browser *browser, const struct tab *tab);
/* Puts a virtual authenticator, with its context's passkeys, into a tab. */
void passkeys_attach(struct browser *browser, const struct tab *tab);
