/* What a protocol tells this room, in the same words for every browser. Requests are in traffic.h.
 */
#pragma once

#include "browser/browser.h"

/* Tabs. A tab's main frame has the tab's id. `opener` may be NULL. */
struct tab *tab_opened(struct browser *browser, const char *id, const char *route,
		       const char *context, const char *opener);
void tab_closed(struct browser *browser, struct tab *tab);

/* Frames. The calls that take no tab do nothing for a NULL frame. */
struct document {
	const char *url;
	const char *loader; /* its id, and that of the navigation that brought it */
	bool unreachable;   /* it is the browser's own error page, for that address */
	bool restored;      /* from the back/forward cache, and so whole at once */
};

struct frame *frame_opened(struct browser *browser, struct tab *tab, struct frame *parent,
			   const char *id, const char *route);
void frame_closed(struct browser *browser, struct frame *frame);
/* Its page has asked for a navigation, which the browser may yet drop. */
void frame_asked_to_leave(struct browser *browser, struct frame *frame);
void frame_set_out(struct browser *browser, struct frame *frame, const char *loader);
void frame_arrived(struct browser *browser, struct frame *frame, const struct document *document);
void frame_moved_within(struct browser *browser, struct frame *frame, const char *url);
void frame_loaded(struct browser *browser, struct frame *frame);
void frame_will_arrive(struct browser *browser, struct frame *frame, const char *loader);
/* Also the end of a navigation that came to nothing: a download, a 204, a cancelled one. */
void frame_stopped(struct browser *browser, struct frame *frame);
/* The agent's world has this id from now on; NULL when it has gone. */
void frame_got_world(struct browser *browser, struct frame *frame, const char *world);

/* What pages do. */
struct dialog {
	const char *type; /* "alert", "confirm", "prompt" or "beforeunload" */
	const char *message;
	const char *suggestion; /* a prompt's default answer */
};

void page_opened_dialog(struct browser *browser, struct frame *frame, const struct dialog *dialog);
void page_logged_error(struct browser *browser, const char *text);
void page_threw(struct browser *browser, const char *text);
/* From the frame's agent, or from the witness in the worker with that id. */
void page_sent_notice(struct browser *browser, const struct frame *frame, const char *worker,
		      const cJSON *notice);
/* Takes `input`, by which the protocol's give_files() will know the element. */
void page_opened_chooser(struct browser *browser, cJSON *input, bool multiple);
/* The file will be downloads/ID in the browser's folder. */
void download_began(struct browser *browser, struct frame *frame, const char *id, const char *name);
void download_ended(struct browser *browser, const char *id, bool is_whole);
