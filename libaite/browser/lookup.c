/* Finding tabs and frames. */
#include "browser/tabs.h"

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

struct frame *frame_of_session(const struct browser *browser, const char *session)
{
	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone && text_equals(frame->session, session) &&
		    !(frame->parent && text_equals(frame->parent->session, session)))
			return frame;
	}
	return NULL;
}

const struct frame *frame_of_worker(const struct browser *browser, const char *session)
{
	const char *owner = json_text(browser->workers, session);
	const struct tab *latest = NULL;

	for (const struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (!tab->gone && text_equals(tab->context, owner) &&
		    (!latest || tab->used > latest->used))
			latest = tab;
	}
	return latest ? latest->main : frame_find(browser, owner);
}
