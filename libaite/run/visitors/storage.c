#include "run/visitors/storage.h"

#include "browser/agent.h"
#include "browser/context.h"
#include "core/web/http_client.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/visitors/session.h"
#include "run/wait.h"

enum {
	STORAGE_MS = 30000
};

static char *origin_of(struct execution *x, const char *url)
{
	char *origin = http_origin(url);

	if (!origin)
		fail_at_limit(x, "%s belongs to no site, so nothing can be stored for it", url);
	return origin;
}

char *storage_start_origin(struct execution *x)
{
	struct error err = {0};
	const char *start = json_string(json_get(x->test, "start"), "url");
	AUTO_FREE char *reference = variables_expand(&x->variables, start ? start : "/", &err);
	AUTO_FREE char *url = reference ? execution_resolve(x, reference) : NULL;

	if (!reference)
		fail_with_error(x, &err);
	return url ? origin_of(x, url) : NULL;
}

static int ask_page(struct execution *x, struct tab *tab, cJSON *question, cJSON **reply)
{
	AUTO_JSON cJSON *answer = NULL;
	enum call_end end =
		agent_ask(x->browser, tab->main, question, clock_ms() + STORAGE_MS, &answer);

	if (end != ANSWERED)
		return fail_with_call(x, end);
	if (json_string(answer, "refused"))
		return fail_at_limit(x, "cannot use the page's storage: %s",
				     json_text(answer, "refused"));
	if (reply)
		*reply = json_steal(&answer);
	return 0;
}

int storage_ask_origin(struct execution *x, const char *origin, cJSON *question, cJSON **reply)
{
	AUTO_JSON cJSON *asked = question;
	struct tab *tab = x->visitor->tab;
	enum call_end end = context_visit_blank(x->browser, tab, origin);

	x->visited_blank = true;
	int outcome = end ? fail_with_call(x, end) : ask_page(x, tab, json_steal(&asked), reply);
	journal_restart(&x->journal);
	return outcome;
}

static int set_cookie(struct execution *x, const char *origin, const char *name)
{
	AUTO_JSON cJSON *cookies = json_build("[{name:%s, value:%s, url:%s, path:'/'}]", name,
					      command_arg(x, 0), origin);
	enum call_end end = context_set_cookies(x->browser, visitor_context(x), cookies);

	if (end == GONE)
		return fail_at_limit(x, "Chrome refuses the cookie '%s': %s", name,
				     x->browser->trouble);
	return end ? fail_with_call(x, end) : 0;
}

static struct tab *loaded_tab(struct execution *x)
{
	struct tab *tab = visitor_tab(x);

	if (!tab)
		fail(x, REASON_NAVIGATION, "the last tab has closed");
	return tab && wait_for_load(x, tab->main) == 0 ? tab : NULL;
}

int command_store(struct execution *x)
{
	const cJSON *subject = json_get(x->command, "subject");
	struct tab *tab = loaded_tab(x);
	AUTO_FREE char *origin = NULL;

	if (tab)
		origin = x->step ? origin_of(x, tab->main->url) : storage_start_origin(x);
	if (!origin)
		return -1;
	renewals_pass_over(&x->visitor->renewals, json_text(subject, "kind"),
			   json_text(subject, "value"));
	if (json_is(subject, "kind", "cookie"))
		return set_cookie(x, origin, json_text(subject, "value"));
	cJSON *question = json_build("{ask:'store', key:%s, value:%s}", json_text(subject, "value"),
				     command_arg(x, 0));
	return x->step ? ask_page(x, tab, question, NULL)
		       : storage_ask_origin(x, origin, question, NULL);
}

static int clear_storage(struct execution *x, struct tab *tab)
{
	enum call_end end = x->browser->can->clear_storage(x->browser, tab, x->deadline);

	if (end != ANSWERED)
		return fail_with_call(x, end);
	return text_starts(tab->main->url, "http") && !tab->main->unloaded
		       ? ask_page(x, tab, json_build("{ask:'clearStorage'}"), NULL)
		       : 0;
}

int command_clear(struct execution *x)
{
	const char *context = visitor_context(x);
	struct tab *tab = visitor_tab(x);

	session_visitor_disown(x);
	if (text_equals(command_arg(x, 0), "storage"))
		return tab ? clear_storage(x, tab)
			   : fail(x, REASON_NAVIGATION, "the last tab has closed");
	enum call_end end = x->browser->can->clear_cookies(x->browser, context);
	return end ? fail_with_call(x, end) : 0;
}
