/* Makes, checks, renews, lists and removes signed-in sessions. */
#include <unistd.h>

#include "core/base/interrupt.h"
#include "core/settings/program.h"
#include "core/stream/record.h"
#include "run/session/session.h"
#include "run/signin/signin.h"

static int print_session(const cJSON *session, bool as_record, struct error *err)
{
	const char *problem = json_string(session, "problem");
	const char *url = json_string(session, "url");
	AUTO_JSON cJSON *record = record_new("session");
	AUTO_FREE char *where = text_printable(problem ? problem : url ? url : "(unchecked)");

	json_merge(record, session);
	if (as_record)
		return record_write(STDOUT_FILENO, record, err);
	printf("%-20s %-20s  %s\n", json_text(session, "name"), json_text(session, "signed_in"),
	       where);
	return 0;
}

static int list(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *sessions = session_list(err);

	JSON_EACH (session, sessions) {
		if (print_session(session, settings_flag(settings, SETTING_JSON), err) < 0)
			return -1;
	}
	if (sessions && !json_first(sessions))
		program_say("aite-session",
			    "there are no sessions; make one with: aite session new NAME");
	return sessions ? 0 : -1;
}

static int run(const struct settings *settings, struct error *err)
{
	const char *verb = settings->operands[0];
	const char *name = settings->operand_count == 2 ? settings->operands[1] : NULL;

	interrupt_follow_wrapper();
	if (text_equals(verb, "list") && settings->operand_count == 1)
		return list(settings, err);
	if (name && text_equals(verb, "new"))
		return signin_new(settings, name, err);
	if (name && text_equals(verb, "renew"))
		return signin_renew(settings, name, err);
	if (name && text_equals(verb, "check"))
		return signin_check(settings, name, err);
	if (name && text_equals(verb, "remove"))
		return session_remove(name, clock_ms() + SESSION_WAIT_MS, err);
	return error_set(err, EXIT_INVALID, "say new, check, renew or remove with a NAME, or list");
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-session",
		.operands = "new|check|renew|remove NAME, or list",
		.summary = "Sign in once, for scripts that say `needs session NAME`.",
		.details = "new and renew open a Chrome for you to sign in, or run --script. check "
			   "exits 1\n"
			   "when the session is missing or has expired.",
		.options = "session exec",
		.run = run,
	};

	return program_main(&program, argc, argv);
}
