/* The tabs and frames that Chrome has told us of. */
#pragma once

#include "browser/browser.h"

/* Asks to hear of every tab, present and to come, before its page runs. */
enum call_end tabs_follow(struct browser *browser);
/* Frees the tabs and frames that have gone. No journal may still hold their requests. */
void browser_sweep(struct browser *browser);

/* These give NULL for one that has gone. */
struct tab *tab_find(const struct browser *browser, const char *id);
struct frame *frame_find(const struct browser *browser, const char *id);
const struct frame *frame_of_worker(const struct browser *browser, const char *session);
/* The topmost frame that a session speaks for. */
struct frame *frame_of_session(const struct browser *browser, const char *session);

struct frame *frame_add(struct browser *browser, struct tab *tab, const char *id,
			const char *session);
void frame_mark_gone(struct browser *browser, struct frame *frame);
/* Takes in the reply to Page.getFrameTree. */
void frames_hear_tree(struct browser *browser, const char *session, const cJSON *result);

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
