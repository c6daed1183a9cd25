/* When a frame's page can be used. */
#include <sys/param.h>

#include "browser/flights.h"
#include "browser/operations.h"
#include "browser/tabs.h"

enum {
	/* A requested navigation that has not started by then was dropped: a mailto: link, say. */
	REQUEST_LAPSES_MS = 2000,
	/* Pictures that come this soon are waited for, which spares the page a shift. */
	PICTURES_MS = 300,
};

bool frame_is_leaving(const struct frame *frame)
{
	if (frame->navigation == NAVIGATION_REQUESTED)
		return clock_ms() < frame->navigation_at + REQUEST_LAPSES_MS;
	return frame->navigation == NAVIGATION_STARTED;
}

static bool is_only_short_of_pictures(const struct browser *browser, const struct frame *frame)
{
	bool has_picture = false;

	if (frame->parent || frame->loaded || !frame->parsed_at || frame_is_leaving(frame) ||
	    clock_left(frame->parsed_at + PICTURES_MS) > 0)
		return false;
	for (const struct frame *other = browser->frames; other; other = other->next) {
		if (other->tab == frame->tab && other->parent && !other->gone &&
		    (!other->loaded || frame_is_leaving(other)))
			return false;
	}
	for (const struct flight *at = browser->journal->flights; at; at = at->next) {
		if (at->frame == frame && at->builds_page)
			return false;
		has_picture |= at->frame == frame && at->decorates;
	}
	return has_picture;
}

/* A page that listens for its load may attach its handlers only then. It is asked once. */
static void ask_whether_page_waits(struct browser *browser, struct frame *frame, int64_t deadline)
{
	int navigations = frame->navigations;

	frame->parsed_at = 0;
	if (browser->can->waits_for_load(browser, frame, deadline) || frame->loaded ||
	    frame->navigations != navigations)
		return;
	frame->loaded = frame->lacks_pictures = true;
	frame->loaded_at = clock_ms();
}

enum call_end frame_await_load(struct browser *browser, const struct frame *frame)
{
	int64_t limit = clock_ms() + browser->load_timeout;

	for (;;) {
		if (frame->tab->crashed)
			return browser_trouble(browser, LOST, "the tab's renderer died");
		if (frame->gone)
			return browser_trouble(browser, GONE, "the page has closed");
		if (frame->loaded && !frame_is_leaving(frame))
			return ANSWERED;
		if (is_only_short_of_pictures(browser, frame)) {
			ask_whether_page_waits(browser, frame_find(browser, frame->id), limit);
			continue;
		}
		int64_t deadline = MIN(limit, frame->navigation_at + browser->load_timeout);
		if (clock_left(deadline) == 0)
			return browser_trouble(browser, LATE, "the page did not load in time");
		if (frame->navigation == NAVIGATION_REQUESTED && frame_is_leaving(frame))
			deadline = MIN(deadline, frame->navigation_at + REQUEST_LAPSES_MS);
		if (clock_left(frame->parsed_at + PICTURES_MS) > 0)
			deadline = MIN(deadline, frame->parsed_at + PICTURES_MS);
		if (browser_pump(browser, deadline) == LOST)
			return LOST;
	}
}
