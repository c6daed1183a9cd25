/* Parting with a test's visitors. */
#include "run/network/network.h"
#include "run/session.h"
#include "run/subject.h"

static void leave_memo(struct execution *x, struct browser *browser)
{
	const struct tab *current = x->browser == browser ? visitor_tab(x) : NULL;
	cJSON *memo = json_build("{tab:%s, copied:%b, wipeable:%b}", current ? current->id : NULL,
				 browser->copied, !browser->deep_state);

	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		if (visitor->browser == browser)
			json_append(
				memo, "visitors",
				json_build("{name:%s, tab:%s}", visitor->name, visitor->tab->id));
	}
	request_remember(x, memo);
	if (settings_flag(x->settings, SETTING_RESUME))
		json_set(memo, "mocks", json_copy(x->mocks));
	browser_leave_memo(browser, memo);
}

void visitors_end(struct execution *x)
{
	struct browser *shared = x->stage->browser;

	if (shared && shared->journal == &x->journal) {
		leave_memo(x, shared);
		shared->journal = &shared->own_journal;
		shared->surrounded = false;
		shared->proxy = NULL;
		network_detach(shared);
	}
	while (x->visitors) {
		struct visitor *visitor = x->visitors;

		x->visitors = visitor->next;
		if (visitor->session.name)
			session_visitor_close(x, visitor);
		free(visitor->name);
		free(visitor->context);
		free(visitor);
	}
	x->visitor = NULL;
	x->browser = NULL;
}
