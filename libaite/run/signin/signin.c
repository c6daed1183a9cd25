#include "run/signin/signin.h"

#include "core/base/file.h"
#include "core/base/url.h"
#include "core/stages/stages.h"
#include "core/stream/status.h"
#include "core/web/http_client.h"
#include "run/outside/outside.h"
#include "run/session/expiry.h"
#include "run/session/session.h"

/* A copy of session.json's content, which is empty for a session that is yet to be made. */
static cJSON *read_session(const char *name, bool must_exist, struct error *err)
{
	struct session session;
	int64_t deadline = clock_ms() + SESSION_WAIT_MS;
	int outcome = must_exist ? session_open(&session, name, deadline, err)
				 : session_open_to_sign_in(&session, name, deadline, err);
	cJSON *stored = outcome == 0 ? json_copy(session.stored) : NULL;

	session_close(&session);
	return stored;
}

/* Takes the fields. */
static int update_session(const char *name, cJSON *fields, struct error *err)
{
	struct session session;
	int outcome = session_open(&session, name, clock_ms() + SESSION_WAIT_MS, err);

	if (outcome == 0) {
		json_merge(session.stored, fields);
		outcome = session_save(&session, NULL, NULL, err);
	}
	session_close(&session);
	cJSON_Delete(fields);
	return outcome;
}

static char *last_page(const cJSON *result)
{
	const cJSON *steps = json_get(result, "steps");
	const cJSON *last = cJSON_GetArrayItem(steps, cJSON_GetArraySize(steps) - 1);

	return xstrdup(json_text(json_get(last, "page"), "url"));
}

static char *sign_in_by_script(const struct settings *settings, const char *name, const cJSON *how,
			       struct error *err)
{
	char *const files[] = {json_get(how, "script")->valuestring, NULL};
	AUTO_JSON cJSON *tests = stages_parse(settings, files, false, err);
	AUTO_JSON cJSON *overrides = cJSON_CreateObject();

	if (tests && cJSON_GetArraySize(tests) != 1)
		error_set(err, EXIT_INVALID, "a sign-in script holds one test, but '%s' has more",
			  files[0]);
	if (cJSON_GetArraySize(tests) != 1)
		return NULL;
	json_set_string(json_first(tests), "session", name);
	json_set_string(json_first(tests), "session_use", "sign-in");
	json_set_string(overrides, "base-url", json_string(how, "base_url"));
	AUTO_JSON cJSON *results = stages_run(settings, tests, overrides, err);
	const cJSON *result = json_first(results);
	const cJSON *failure = json_get(result, "failure");
	if (status_is(result, STATUS_PASSED))
		return last_page(result);
	if (result)
		error_set(err, EXIT_FAILED,
			  "the sign-in script did not pass, so nothing was saved: "
			  "%s:%d: %s; see %s/report.html",
			  files[0], json_int(failure, "line", 1),
			  failure ? json_text(failure, "message") : "it is skipped",
			  json_text(result, "dir"));
	return NULL;
}

/* The flags, over how the session was signed in last time. */
static cJSON *choose_how(const struct settings *settings, const cJSON *stored, struct error *err)
{
	const cJSON *before = json_get(stored, "sign_in");
	const char *script = settings_text(settings, SETTING_SCRIPT);
	const char *url = settings_text(settings, SETTING_URL);
	const char *base = settings_text(settings, SETTING_BASE_URL);
	AUTO_FREE char *absolute = script ? path_absolute(script) : NULL;

	if (script && url) {
		error_set(err, EXIT_INVALID, "give --url or --script, not both");
		return NULL;
	}
	base = base ? base : json_string(before, "base_url");
	if (!script && !url && json_string(before, "script"))
		absolute = xstrdup(json_string(before, "script"));
	if (absolute)
		return json_build("{script:%s, base_url:%s}", absolute, base);
	url = url ? url : json_string(before, "url");
	AUTO_FREE char *resolved = url ? outside_resolve_url(base, url, err) : NULL;
	if (url && !resolved)
		return NULL;
	return json_build("{url:%s, base_url:%s}", resolved ? resolved : base, base);
}

/* A page on the app's own site is checked on whichever build a run is testing. */
static void follow_base_url(cJSON *check, const char *base)
{
	const char *url = json_text(check, "url");
	AUTO_FREE char *own = http_origin(url);
	AUTO_FREE char *apps = base ? http_origin(base) : NULL;

	if (text_equals(own, apps))
		json_set_string(check, "path", url_after_origin(url));
}

static int set_check(const struct settings *settings, const char *name, const char *url,
		     const char *base, struct error *err)
{
	const char *given = settings_text(settings, SETTING_CHECK_URL);
	const char *sign = settings_text(settings, SETTING_SIGNED_IN);
	AUTO_FREE char *page = outside_resolve_url(base, given ? given : url, err);
	AUTO_JSON cJSON *check = page ? probe_for_check(settings, name, page, sign, err) : NULL;

	if (!check) {
		AUTO_FREE char *why = text_shorten(err->text, 600);

		return error_set(
			err, err->exit,
			"session '%s' is saved, but may not be signed in: %s. To say how to "
			"tell: aite session check %s --check-url URL --signed-in TARGET",
			name, why, name);
	}
	follow_base_url(check, base);
	if (update_session(name, json_build("{check:%j}", check), err) < 0)
		return -1;
	AUTO_FREE char *line = xformat("session '%s' is signed in, for as long as %s holds at %s",
				       name, json_text(check, "sign"), page);
	AUTO_FREE char *printable = text_printable(line);
	puts(printable);
	return 0;
}

static int confirm(const struct settings *settings, const char *name, struct error *err)
{
	if (probe_session(settings, name, err) < 0)
		return -1;
	printf("session '%s' is signed in\n", name);
	return 0;
}

static bool asks_for_new_check(const struct settings *settings)
{
	return settings_get(settings, SETTING_CHECK_URL) ||
	       settings_get(settings, SETTING_SIGNED_IN);
}

/* A misspelt sign is better found before a person has signed in than after. */
static int check_sign(const struct settings *settings, struct error *err)
{
	const char *sign = settings_text(settings, SETTING_SIGNED_IN);
	AUTO_JSON cJSON *check = json_build("{sign:%s}", sign ? sign : "url:/");
	AUTO_JSON cJSON *commands = expiry_commands(check, false, err);

	return commands ? 0 : -1;
}

static int sign_in(const struct settings *settings, const char *name, const cJSON *stored,
		   struct error *err)
{
	AUTO_JSON cJSON *how = choose_how(settings, stored, err);

	if (!how || check_sign(settings, err) < 0)
		return -1;
	AUTO_FREE char *ended_at =
		json_string(how, "script")
			? sign_in_by_script(settings, name, how, err)
			: signin_by_person(settings, name, json_string(how, "url"), err);
	AUTO_FREE char *now = clock_timestamp();
	if (!ended_at ||
	    update_session(name, json_build("{sign_in:%j, signed_in:%s}", how, now), err) < 0)
		return -1;
	if (settings_flag(settings, SETTING_NO_CHECK))
		return printf("session '%s' is saved, unchecked\n", name) < 0;
	if (json_get(stored, "check") && !asks_for_new_check(settings))
		return confirm(settings, name, err);
	return set_check(settings, name, ended_at, json_string(how, "base_url"), err);
}

int signin_new(const struct settings *settings, const char *name, struct error *err)
{
	AUTO_JSON cJSON *stored = read_session(name, false, err);

	if (json_first(stored))
		return error_set(err, EXIT_INVALID,
				 "session '%s' exists; sign in again with: aite session renew %s",
				 name, name);
	return stored ? sign_in(settings, name, stored, err) : -1;
}

/* Told how to sign in, it also makes a missing session: CI's cache may be empty. */
int signin_renew(const struct settings *settings, const char *name, struct error *err)
{
	bool told = settings_get(settings, SETTING_SCRIPT) || settings_get(settings, SETTING_URL);
	AUTO_JSON cJSON *stored = read_session(name, !told, err);

	return stored ? sign_in(settings, name, stored, err) : -1;
}

int signin_check(const struct settings *settings, const char *name, struct error *err)
{
	AUTO_JSON cJSON *stored = read_session(name, true, err);
	const char *url = json_string(json_get(stored, "check"), "url");
	const char *base = settings_text(settings, SETTING_BASE_URL);

	if (!stored || check_sign(settings, err) < 0)
		return -1;
	if (!url && !settings_get(settings, SETTING_CHECK_URL))
		return error_set(
			err, EXIT_INVALID,
			"nothing tells whether session '%s' is signed in; give --check-url URL "
			"and, if need be, --signed-in TARGET",
			name);
	if (!asks_for_new_check(settings))
		return confirm(settings, name, err);
	return set_check(settings, name, url,
			 base ? base : json_string(json_get(stored, "sign_in"), "base_url"), err);
}
