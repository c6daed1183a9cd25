#include "run/visitors/session.h"

#include "browser/agent.h"
#include "browser/context.h"
#include "browser/tabs.h"
#include "core/web/http_client.h"
#include "run/failure.h"
#include "run/network/answer.h"
#include "run/network/network.h"
#include "run/session/expiry.h"
#include "run/settling/turn.h"
#include "run/suite/script_scan.h"

enum {
	READING_MS = 2000,
	RENEWING_MS = 30000,
};

static enum call_end renew_storage(struct browser *browser, struct tab *tab, const cJSON *renewed)
{
	enum call_end end = ANSWERED;

	JSON_EACH (entries, renewed) {
		end = end ? end : context_visit_blank(browser, tab, entries->string);
		end = end ? end
			  : agent_ask(browser, tab->main,
				      json_build("{ask:'renewStorage', entries:%j}", entries),
				      clock_ms() + RENEWING_MS, NULL);
	}
	return end;
}

/* A page that cannot be read leaves the session as it was. */
static void note_storage(struct execution *x, struct visitor *visitor)
{
	struct tab *tab = visitor->tab;
	AUTO_JSON cJSON *reply = NULL;

	if (!visitor->session.is_copy || visitor->renewals.storage_ended ||
	    mocks_have_answered(x->mocks))
		return;
	AUTO_FREE char *origin = tab->gone ? NULL : http_origin(tab->main->url);
	if (origin && !agent_ask(visitor->browser, tab->main, json_build("{ask:'storedEntries'}"),
				 clock_ms() + READING_MS, &reply))
		renewals_note_storage(&visitor->renewals, visitor->session.stored, origin,
				      json_get(reply, "entries"));
}

struct tab *session_restore(struct browser *browser, const struct session *session)
{
	AUTO_JSON cJSON *cookies = session_cookies(session);
	bool passkeys = browser->passkeys || json_first(session_credentials(session));
	struct tab *tab = NULL;

	/* Passkeys are kept by context, whose id only a tab can tell. */
	browser->passkeys = false;
	if (context_set_cookies(browser, "", cookies) || context_open_tab(browser, "", &tab) ||
	    renew_storage(browser, tab, json_get(session->stored, "renewed")))
		return NULL;
	json_set(browser->credentials, tab->context, json_copy(session_credentials(session)));
	browser->passkeys = passkeys;
	if (passkeys)
		passkeys_attach(browser, tab);
	return tab;
}

/* Runs commands that are no part of the script, and leaves no trace of them in the result. */
static int run_unseen(struct execution *x, const cJSON *commands)
{
	const cJSON *written = x->written;
	cJSON *entry = x->entry;
	cJSON *command = json_steal(&x->command);
	int step = x->step;
	int outcome = 0;

	x->step = 0;
	JSON_EACH (unseen, commands) {
		AUTO_JSON cJSON *scratch = cJSON_CreateObject();

		x->written = unseen;
		x->entry = scratch;
		if (outcome == 0)
			outcome = x->run_command(x);
	}
	cJSON_Delete(x->command);
	x->command = command;
	x->options = json_get(command, "options");
	x->written = written;
	x->entry = entry;
	x->step = step;
	return outcome;
}

static int leave_check_page(struct execution *x)
{
	AUTO_JSON cJSON *leave = json_build("[{verb:'start', args:['about:blank']}]");

	note_storage(x, x->visitor);
	if (run_unseen(x, leave) < 0)
		return -1;
	x->browser->can->forget_history(x->browser, x->visitor->tab);
	if (x->step == 0)
		journal_restart(&x->journal);
	return 0;
}

static int check_expiry(struct execution *x, const struct session *session)
{
	const cJSON *check = json_get(session->stored, "check");
	struct error err = {0};

	if (turns_begin(x) < 0)
		return -1;
	if (!check || json_get(x->test, "session_use"))
		return json_get(session->stored, "renewed") ? leave_check_page(x) : 0;
	AUTO_JSON cJSON *commands =
		expiry_commands(check, settings_text(x->settings, SETTING_BASE_URL) != NULL, &err);
	if (!commands)
		return fail_with_error(x, &err);
	if (run_unseen(x, commands) == 0)
		return leave_check_page(x);
	if (!expiry_is_shown_by(x->failure))
		return -1;
	AUTO_FREE char *why = xformat("%s does not hold at %s", json_text(check, "sign"),
				      x->visitor->tab->main->url);
	session_expired(session, why, &err);
	return fail(x, REASON_SESSION, "%s", err.text);
}

static bool is_signing_in(const struct execution *x, const struct visitor *visitor)
{
	return json_is(x->test, "session_use", "sign-in") && visitor->session.draft;
}

static bool makes_state_up(const cJSON *test)
{
	return test_has_verb(test, "store") || test_has_verb(test, "clear") ||
	       test_has_verb(test, "mock") || test_has_verb(test, "offline") ||
	       json_get(test, "fault");
}

static int open_store(struct execution *x, struct session *session, const char *name, bool is_main,
		      struct error *err)
{
	int64_t deadline = clock_ms() + SESSION_WAIT_MS;

	if (!is_main || !json_is(x->test, "session_use", "sign-in")) {
		if (session_open(session, name, deadline, err) < 0)
			return -1;
		return makes_state_up(x->test) ? session_use_copy(session, err) : 0;
	}
	if (session_open_to_sign_in(session, name, deadline, err) < 0)
		return -1;
	return session_start_afresh(session, err);
}

static int open_visitor(struct execution *x, const char *name, bool is_main)
{
	AUTO_FREE char *title = is_main ? xstrdup("main") : xformat("session %s", name);
	struct session session = {0};
	struct browser *browser = NULL;
	struct tab *tab = NULL;
	struct error err = {0};

	if (open_store(x, &session, name, is_main, &err) == 0)
		browser = browser_start(x->settings, NULL, session.profile, &err);
	if (browser) {
		visitor_prepare_browser(x, browser);
		tab = session_restore(browser, &session);
	}
	if (tab) {
		visitor_add(x, title, browser, tab)->session = session;
		return check_expiry(x, &x->visitor->session);
	}
	if (browser)
		error_set(&err, EXIT_OUTSIDE, "%s", browser->trouble);
	browser_close(browser);
	session_close(&session);
	return err.exit == EXIT_FAILED ? fail(x, REASON_SESSION, "%s", err.text)
				       : fail_with_error(x, &err);
}

struct visitor *session_visitor(struct execution *x, const char *name)
{
	for (struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		if (text_equals(visitor->session.name, name))
			return visitor;
	}
	return open_visitor(x, name, false) < 0 ? NULL : x->visitor;
}

/* A name that the test works out as it goes is opened when it is reached. */
static void add_named_sessions(struct execution *x, cJSON *names)
{
	JSON_EACH (step, json_get(x->test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			const char *name =
				cJSON_GetStringValue(json_first(json_get(command, "args")));

			if (name && !strstr(name, "{{") && json_is(command, "verb", "as") &&
			    json_bool(json_get(command, "options"), "session"))
				json_set_bool(names, name, true);
		}
	}
}

/* In the order of their names, so that two tests cannot each hold what the other waits for. */
int session_visitors_open(struct execution *x)
{
	const char *needed =
		json_bool(x->test, "isolated") ? NULL : json_string(x->test, "session");
	struct error err = {0};
	AUTO_FREE char *own = needed ? variables_expand(&x->variables, needed, &err) : NULL;
	AUTO_JSON cJSON *names = cJSON_CreateObject();

	if (needed && !own)
		return fail_with_error(x, &err);
	if (own)
		json_set_bool(names, own, true);
	add_named_sessions(x, names);
	for (cJSON *first; (first = json_first(names));) {
		JSON_EACH (name, names)
			first = strcmp(name->string, first->string) < 0 ? name : first;
		if (open_visitor(x, first->string, text_equals(first->string, own)) < 0)
			return -1;
		cJSON_Delete(cJSON_DetachItemViaPointer(names, first));
	}
	return 0;
}

/* Takes the browser's cookies. */
static cJSON *cookies_to_keep(struct execution *x, struct visitor *visitor, cJSON *cookies)
{
	AUTO_JSON cJSON *now = cookies;

	if (!visitor->session.is_copy)
		return json_steal(&now);
	visitor->renewals.cookies_ended |= mocks_have_set_cookies(x->mocks);
	return renewals_of_cookies(&visitor->renewals, json_get(visitor->session.stored, "cookies"),
				   now);
}

static void save(struct execution *x, struct visitor *visitor, bool always)
{
	struct session *session = &visitor->session;
	const cJSON *credentials = json_get(visitor->browser->credentials, visitor->context);
	AUTO_JSON cJSON *cookies = NULL;

	if (context_cookies(visitor->browser, "", &cookies) != ANSWERED)
		return;
	cookies = cookies_to_keep(x, visitor, cookies);
	if (always || !cJSON_Compare(cookies, json_get(session->stored, "cookies"), true) ||
	    (credentials && !cJSON_Compare(credentials, session_credentials(session), true)))
		session_save(session, cookies, credentials, &x->stage->disk);
}

void session_visitor_save(struct execution *x)
{
	if (x->visitor && x->visitor->session.name && !is_signing_in(x, x->visitor))
		save(x, x->visitor, false);
}

void sessions_note_storage(struct execution *x)
{
	for (struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		note_storage(x, visitor);
		visitor->renewals.storage_ended |= json_is(x->command, "verb", "offline");
	}
}

void session_visitor_disown(struct execution *x)
{
	if (!x->visitor->session.is_copy)
		return;
	note_storage(x, x->visitor);
	save(x, x->visitor, true);
	x->visitor->renewals.cookies_ended = true;
	x->visitor->renewals.storage_ended = true;
}

/* A sign-in script that fails leaves the session as it was. */
void session_visitor_close(struct execution *x, struct visitor *visitor)
{
	struct browser *browser = visitor->browser;
	bool signing_in = is_signing_in(x, visitor);

	note_storage(x, visitor);
	browser->journal = &browser->own_journal;
	network_detach(browser);
	if (!signing_in || status_is(x->result, STATUS_PASSED))
		save(x, visitor, signing_in || visitor->session.is_copy);
	browser_close(browser);
	session_close(&visitor->session);
}
