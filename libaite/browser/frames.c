/* Each frame's document, its navigation, and the world that its agent lives in. */
#include "browser/events.h"
#include "browser/flights.h"
#include "browser/tabs.h"

struct frame *frame_opened(struct browser *browser, struct tab *tab, struct frame *parent,
			   const char *id, const char *route)
{
	struct frame *frame = xcalloc(1, sizeof(*frame));

	*frame = (struct frame){
		.next = browser->frames,
		.tab = tab,
		.parent = parent,
		.id = xstrdup(id),
		.route = xstrdup(route),
		.url = xstrdup("about:blank"),
		.loaded = true, /* the empty document that every frame starts with */
	};
	browser->frames = frame;
	browser->changes++;
	return frame;
}

/* Whatever happens to a frame puts every look out of date. */
static bool changes(struct browser *browser, const struct frame *frame)
{
	browser->changes++;
	return frame != NULL;
}

static void drop_children(struct browser *browser, const struct frame *parent)
{
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame->parent == parent && !frame->gone)
			frame_closed(browser, frame);
	}
}

void frame_closed(struct browser *browser, struct frame *frame)
{
	if (!changes(browser, frame))
		return;
	frame->gone = true;
	flights_forget(browser->journal, frame, NULL);
	drop_children(browser, frame);
}

void frame_asked_to_leave(struct browser *browser, struct frame *frame)
{
	if (!changes(browser, frame) || frame->navigation == NAVIGATION_STARTED)
		return;
	frame->navigation = NAVIGATION_REQUESTED;
	frame->navigation_at = clock_ms();
}

void frame_set_out(struct browser *browser, struct frame *frame, const char *loader)
{
	if (!changes(browser, frame))
		return;
	replace_string(&frame->next_loader, loader);
	frame->will_arrive = false;
	frame->navigation = NAVIGATION_STARTED;
	frame->navigation_at = clock_ms();
}

/* The page before may say that it has stopped loading while this one is already on its way. */
void frame_will_arrive(struct browser *browser, struct frame *frame, const char *loader)
{
	if (!loader || !text_equals(frame->next_loader, loader) ||
	    text_equals(frame->loader, loader) || !changes(browser, frame))
		return;
	frame->will_arrive = true;
	frame->navigation = NAVIGATION_STARTED;
}

static void note_arrival(struct browser *browser, struct frame *frame)
{
	struct journal *journal = browser->journal;

	frame->navigations++;
	if (frame->parent || text_starts(frame->url, "about:"))
		return;
	AUTO_FREE char *via = journal->set_out_for;
	journal->set_out_for = NULL;
	journal_add_effect(journal, json_build("{kind:'navigation', url:%s, via:%s}", frame->url,
					       via && !text_starts(frame->url, via) ? via : NULL));
}

void frame_arrived(struct browser *browser, struct frame *frame, const struct document *document)
{
	if (!changes(browser, frame))
		return;
	replace_string(&frame->url, document->url);
	replace_string(&frame->loader, document->loader);
	frame->unloaded = document->unreachable;
	frame->will_arrive = false;
	drop_children(browser, frame);
	flights_forget(browser->journal, frame, frame->loader);
	frame->navigation = NAVIGATION_NONE;
	frame->navigation_at = frame->navigation_at ? frame->navigation_at : clock_ms();
	frame->loaded = document->restored;
	frame->agent_ready = frame->agent_portable;
	frame->lacks_pictures = false;
	frame->parsed_at = 0;
	frame->loaded_at = clock_ms();
	note_arrival(browser, frame);
}

void frame_moved_within(struct browser *browser, struct frame *frame, const char *url)
{
	if (!changes(browser, frame))
		return;
	if (frame->navigation == NAVIGATION_REQUESTED)
		frame->navigation = NAVIGATION_NONE;
	if (text_equals(frame->url, url)) {
		frame->navigations++;
		return;
	}
	replace_string(&frame->url, url);
	note_arrival(browser, frame);
}

void frame_loaded(struct browser *browser, struct frame *frame)
{
	if (!changes(browser, frame))
		return;
	frame->loaded_at = frame->loaded ? frame->loaded_at : clock_ms();
	frame->loaded = true;
	frame->lacks_pictures = false;
}

void frame_stopped(struct browser *browser, struct frame *frame)
{
	if (frame && frame->navigation == NAVIGATION_STARTED && !frame->will_arrive) {
		frame->navigation = NAVIGATION_NONE;
		frame->navigations++;
	}
	frame_loaded(browser, frame);
}

void frame_got_world(struct browser *browser, struct frame *frame, const char *world)
{
	if (!changes(browser, frame))
		return;
	replace_string(&frame->agent, world);
	replace_string(&frame->port, NULL);
}

int frames_navigated(const struct browser *browser, const struct tab *tab)
{
	int count = 0;

	for (const struct frame *frame = browser->frames; frame; frame = frame->next)
		count += frame->tab == tab ? frame->navigations : 0;
	return count;
}

bool frame_is_cut_off(const struct frame *frame)
{
	return !frame->unloaded && text_equals(frame->cut_loader, frame->loader);
}
