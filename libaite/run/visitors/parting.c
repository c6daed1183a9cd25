/* Parting with a test's visitors. */
#include "run/network/network.h"
#include "run/settling/page_time.h"
#include "run/subject.h"
#include "run/visitors/session.h"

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
	json_set(memo, "mocks", json_copy(x->mocks));
	json_set_bool(memo, "offline", x->journal.offline);
	browser_leave_memo(browser, memo);
}

void visitors_end(struct execution *x)
{
	struct browser *shared = x->stage->browser;

	/* What a broken run's pages send as they leave has nobody to watch over it. */
	if (json_get(x->test, "fault")) {
		x->journal.offline = true;
		network_recast(x);
	}
	if (shared && shared->journal == &x->journal) {
		leave_memo(x, shared);
		page_time_end(x, shared);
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
		renewals_release(&visitor->renewals);
		free(visitor->name);
		free(visitor->context);
		free(visitor);
	}
	/* A test that has only copied a session is yet to begin. */
	x->journal.offline = false;
	x->visitor = NULL;
	x->browser = NULL;
}
