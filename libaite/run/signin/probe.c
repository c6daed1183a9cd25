/* Trying a session's check. One that a stranger would also pass is no check. */
#include "core/base/url.h"
#include "core/stages/stages.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "language/script/print.h"
#include "language/script/script.h"
#include "run/session/expiry.h"
#include "run/signin/signin.h"

enum {
	GUESS_MS = 300 /* on a page that has settled */
};

/* After "the page keeps its address", in order of how little else could explain them. */
static const char *const usual_signs[] = {
	"text~:\"sign out\"",
	"text~:\"log out\"",
	"css:\"input[type=password]\" count:0",
	("css:\"a[href*=login i], a[href*=signin i], a[href*=sign-in i], a[href*=sign_in i]\" "
	 "count:0"),
};

/* Takes the commands. */
static cJSON *test_of(const char *session, cJSON *commands)
{
	cJSON *test = record_new("test");
	AUTO_JSON cJSON *fields = json_build("{file:'-', line:%d, name:'session check', "
					     "session:%s, steps:[{name:'check', commands:%J}]}",
					     1, session, commands);

	json_merge(test, fields);
	return test;
}

static cJSON *test_for_check(const char *session, const cJSON *check, bool guessed,
			     struct error *err)
{
	cJSON *commands = expiry_commands(check, false, err);

	if (!commands)
		return NULL;
	if (guessed) {
		cJSON *verify = cJSON_GetArrayItem(commands, cJSON_GetArraySize(commands) - 1);

		json_set_number(json_get(verify, "options"), "timeout", GUESS_MS);
		cJSON_DetachItemViaPointer(commands, verify);
		cJSON_AddItemToArray(commands, script_parse_command("wait idle", err));
		cJSON_AddItemToArray(commands, verify);
	}
	cJSON *test = test_of(session, commands);
	json_set_string(test, "session_use", session ? "unchecked" : NULL);
	return test;
}

/* Takes the tests. */
static cJSON *run(const struct settings *settings, cJSON *tests, struct error *err)
{
	AUTO_JSON cJSON *owned = tests;
	AUTO_JSON cJSON *overrides = json_build("{jobs:%d, headless:%b, headed:%b}", 1,
						!settings_flag(settings, SETTING_HEADED),
						settings_flag(settings, SETTING_HEADED));

	return stages_run_aside(settings, owned, overrides, err);
}

/* Returns 1 when the check held, 0 when the page was signed out, or -1. */
static int outcome_of(const cJSON *result, struct error *err)
{
	const cJSON *failure = json_get(result, "failure");

	if (status_is(result, STATUS_PASSED))
		return 1;
	if (expiry_is_shown_by(failure))
		return 0;
	return error_set(err, reason_is(failure, REASON_SESSION) ? EXIT_FAILED : EXIT_OUTSIDE, "%s",
			 json_text(failure, "message"));
}

static int holds_in_session(const struct settings *settings, const char *name, const cJSON *check,
			    bool guessed, struct error *err)
{
	AUTO_JSON cJSON *results =
		run(settings, json_build("[%J]", test_for_check(name, check, guessed, err)), err);

	return results ? outcome_of(json_first(results), err) : -1;
}

static cJSON *candidates(const char *url, const char *sign)
{
	if (sign)
		return json_build("[{url:%s, sign:%s}]", url, sign);
	AUTO_FREE char *path = url_path(url);
	AUTO_FREE char *quoted = script_quote(*path ? path : "/");
	AUTO_FREE char *stays = xformat("url:%s", quoted);
	cJSON *checks = json_build("[{url:%s, sign:%s}]", url, stays);

	for (size_t i = 0; i < COUNT_OF(usual_signs); i++)
		cJSON_AddItemToArray(checks, json_build("{url:%s, sign:%s}", url, usual_signs[i]));
	return checks;
}

static cJSON *try_as_stranger(const struct settings *settings, const cJSON *checks, bool guessed,
			      struct error *err)
{
	AUTO_JSON cJSON *tests = cJSON_CreateArray();

	JSON_EACH (check, checks) {
		if (!cJSON_AddItemToArray(tests, test_for_check(NULL, check, guessed, err)))
			return NULL;
	}
	return run(settings, json_steal(&tests), err);
}

cJSON *probe_for_check(const struct settings *settings, const char *name, const char *url,
		       const char *sign, struct error *err)
{
	AUTO_JSON cJSON *checks = candidates(url, sign);
	AUTO_JSON cJSON *strangers = try_as_stranger(settings, checks, !sign, err);
	const cJSON *check = json_first(checks);
	int for_stranger = 0;

	if (!strangers)
		return NULL;
	for (const cJSON *result = json_first(strangers); result;
	     result = result->next, check = check->next) {
		for_stranger = outcome_of(result, err);
		int for_member =
			for_stranger ? 0 : holds_in_session(settings, name, check, !sign, err);
		if (for_stranger < 0 || for_member < 0)
			return NULL;
		if (for_member)
			return json_copy(check);
	}
	if (!sign)
		error_set(err, EXIT_FAILED, "at %s it looks no different from a stranger", url);
	else
		error_set(err, EXIT_FAILED, "at %s, %s %s", url, sign,
			  for_stranger ? "holds for a stranger too"
				       : "does not hold in the session");
	return NULL;
}

int probe_session(const struct settings *settings, const char *name, struct error *err)
{
	cJSON *idle = json_build("[%J]", script_parse_command("set checked yes", err));
	AUTO_JSON cJSON *results = run(settings, json_build("[%J]", test_of(name, idle)), err);

	return results && outcome_of(json_first(results), err) > 0 ? 0 : -1;
}
