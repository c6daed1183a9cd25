#include "run/visitors/visitor.h"

#include "browser/tabs.h"

bool visitor_owns(const struct visitor *visitor, const struct tab *tab)
{
	return !tab->gone && text_equals(tab->context, visitor->context);
}

void visitor_use_tab(struct execution *x, struct tab *tab)
{
	if (x->visitor->tab && x->visitor->tab != tab)
		x->browser->can->show_tab(x->browser, tab);
	x->visitor->tab = tab;
	x->visitor->handed_over = false;
	tab->used = ++x->browser->last_used;
}

struct tab *visitor_tab(struct execution *x)
{
	struct tab *closed = x->visitor ? x->visitor->tab : NULL;

	if (!closed || !closed->gone)
		return closed;
	struct tab *next = tab_find(x->browser, closed->opener);
	for (struct tab *tab = next ? NULL : x->browser->tabs; tab; tab = tab->next) {
		if (visitor_owns(x->visitor, tab) && (!next || tab->used > next->used))
			next = tab;
	}
	if (!next)
		return NULL;
	visitor_use_tab(x, next);
	x->visitor->handed_over = text_equals(next->id, closed->opener);
	return next;
}

const char *visitor_context_of(const struct visitor *visitor)
{
	return visitor->session.name ? "" : visitor->context;
}

const char *visitor_context(const struct execution *x)
{
	return visitor_context_of(x->visitor);
}
