#include "browser/tabs.h"

#include "browser/events.h"

struct tab *tab_opened(struct browser *browser, const char *id, const char *route,
		       const char *context, const char *opener)
{
	struct tab *tab = xcalloc(1, sizeof(*tab));

	tab->id = xstrdup(id);
	tab->route = xstrdup(route);
	tab->context = xstrdup(context);
	replace_string(&tab->opener, opener);
	tab->main = frame_opened(browser, tab, NULL, id, route);
	tab->next = browser->tabs;
	browser->tabs = tab;
	if (opener)
		journal_add_effect(browser->journal, json_build("{kind:'tab'}"));
	return tab;
}

void tab_closed(struct browser *browser, struct tab *tab)
{
	tab->gone = true;
	frame_closed(browser, tab->main);
}

struct tab *tab_find(const struct browser *browser, const char *id)
{
	for (struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (!tab->gone && text_equals(tab->id, id))
			return tab;
	}
	return NULL;
}

struct frame *frame_find(const struct browser *browser, const char *id)
{
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone && text_equals(frame->id, id))
			return frame;
	}
	return NULL;
}

struct frame *frame_of_route(const struct browser *browser, const char *route)
{
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone && text_equals(frame->route, route) &&
		    !(frame->parent && text_equals(frame->parent->route, route)))
			return frame;
	}
	return NULL;
}

static void free_frame(struct frame *frame)
{
	char *texts[] = {frame->id,          frame->route,     frame->url,   frame->loader,
			 frame->next_loader, frame->error,     frame->agent, frame->port,
			 frame->named_to,    frame->cut_loader};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	free(frame);
}

static void free_tab(struct tab *tab)
{
	char *texts[] = {tab->id, tab->route, tab->context, tab->opener, tab->authenticator};

	for (size_t i = 0; i < COUNT_OF(texts); i++)
		free(texts[i]);
	free(tab);
}

void browser_sweep(struct browser *browser)
{
	for (struct frame **link = &browser->frames; *link;) {
		struct frame *frame = *link;

		if (frame->gone || frame->tab->gone) {
			*link = frame->next;
			free_frame(frame);
		} else {
			link = &frame->next;
		}
	}
	for (struct tab **link = &browser->tabs; *link;) {
		struct tab *tab = *link;

		if (tab->gone) {
			*link = tab->next;
			free_tab(tab);
		} else {
			link = &tab->next;
		}
	}
}
