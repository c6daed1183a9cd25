/* Running commands in a kept browser, through aite-exec like any other test. */
#include "write/live/live.h"

#include "core/base/file.h"
#include "core/settings/child.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "language/script/template.h"
#include "run/evidence/result.h"
#include "write/live/commands.h"
#include "write/live/page.h"

enum {
	SETTLING_MS = 2000,
	FIRST_REFUSING_STATUS = 400,
};

static const char carried_secret[] = "AITE_CAPTURED_";

static cJSON *exec_settings(const struct live *live, bool resume)
{
	AUTO_FREE char *results = path_join(live->folder, "results");
	cJSON *changes =
		json_build("{attach:%s, resume:%b, results:%s, shots:'failure', retries:%d, "
			   "jobs:%d, base-url:%s, var:%j, freeze:%b}",
			   live->name, resume, results, 0, 1, json_string(live->state, "base_url"),
			   json_get(live->state, "declared"), true);

	cJSON_AddNullToObject(changes, "keep-open");
	cJSON_AddNullToObject(changes, "reset-cmd");
	cJSON_AddNullToObject(changes, "serve");
	cJSON_AddNullToObject(changes, "repeat");
	if (resume)
		json_set_bool(changes, "no-lock", true);
	return changes;
}

static cJSON *carried_environment(const struct live *live)
{
	cJSON *entries = cJSON_CreateArray();

	JSON_EACH (secret, json_get(live->state, "secrets")) {
		AUTO_FREE char *entry =
			xformat("%s%s=%s", carried_secret, secret->string, secret->valuestring);

		cJSON_AddItemToArray(entries, cJSON_CreateString(entry));
	}
	return entries;
}

static void note_page(struct live *live, const cJSON *result)
{
	const char *url = json_string(json_get(result, "failure"), "url");

	JSON_EACH (step, url ? NULL : json_get(result, "steps")) {
		if (json_string(json_get(step, "page"), "url"))
			url = json_text(json_get(step, "page"), "url");
	}
	if (url)
		json_set_string(live->state, "url", url);
}

/* aite-exec masks what was typed into a password field, even in the command that typed it. */
static void hide_passwords(struct live *live, const cJSON *test, const cJSON *result)
{
	const cJSON *ran_step = json_first(json_get(result, "steps"));

	for (const cJSON *step = json_first(json_get(test, "steps")); step && ran_step;
	     step = step->next, ran_step = ran_step->next) {
		const cJSON *ran = json_first(json_get(ran_step, "commands"));

		for (const cJSON *command = json_first(json_get(step, "commands")); command && ran;
		     command = command->next, ran = ran->next) {
			const char *typed = command_argument(command, 0);

			if (!json_is(command, "verb", "type") || template_has_variable(typed) ||
			    !strstr(json_text(ran, "source"), MASK_STAND_IN))
				continue;
			mask_add(&live->mask, typed);
			if (!json_list_has(json_get(live->state, "passwords"), typed))
				json_append(live->state, "passwords", cJSON_CreateString(typed));
		}
	}
}

static char *test_line(const struct live *live, const cJSON *test)
{
	AUTO_JSON cJSON *record = json_copy(test);

	json_set(record, "hide", json_copy(live->mask.secrets));
	AUTO_FREE char *line = json_print(record);
	return xformat("%s\n", line);
}

static cJSON *execute(struct live *live, const cJSON *test, bool resume, struct error *err)
{
	AUTO_JSON cJSON *changes = exec_settings(live, resume);
	AUTO_JSON cJSON *environment = carried_environment(live);
	AUTO_FREE char *line = json_print(test);
	AUTO_FREE char *input = test_line(live, test);
	AUTO_JSON cJSON *argv = json_build("['aite-exec']");
	struct child child = {live->settings, changes, argv, environment, .input = input};
	AUTO_FREE char *printed = child_run(&child, err);
	AUTO_JSON cJSON *result = printed ? child_record(printed, "result") : NULL;
	const cJSON *failure = json_get(result, "failure");

	live_hide_named(live, line);
	if (printed && !result)
		error_set(err, EXIT_OUTSIDE, "aite-exec gave no result");
	if (json_int(failure, "exit", 0) == EXIT_OUTSIDE) {
		error_set(err, EXIT_OUTSIDE, "%s", json_text(failure, "message"));
		return NULL;
	}
	note_page(live, result);
	hide_passwords(live, test, result);
	return json_steal(&result);
}

cJSON *live_run(struct live *live, const cJSON *test, struct error *err)
{
	cJSON *result = execute(live, test, false, err);

	if (json_string(result, "runid"))
		json_set_string(live->state, "runid", json_text(result, "runid"));
	return result;
}

static cJSON *bare_command(const char *verb, cJSON *args)
{
	return json_build("{line:%d, source:%s, verb:%s, args:%J, options:{}}", 1, verb, verb,
			  args);
}

/* Its first step brings back the variables of earlier commands. */
static cJSON *test_of(const struct live *live, const cJSON *commands)
{
	cJSON *test = record_new("test");
	cJSON *recall = json_build(
		"[%J]",
		bare_command("set", json_build("['runid', %s]", json_text(live->state, "runid"))));

	JSON_EACH (variable, json_get(live->state, "known")) {
		cJSON *args = json_build("[%s, %j]", variable->string, variable);

		cJSON_AddItemToArray(recall, bare_command("set", args));
	}
	AUTO_JSON cJSON *fields = json_build(
		"{file:%s, line:%d, name:'live', covers:[], tags:[], vars:{runid:%s}, steps:["
		"{name:'recall', line:%d, commands:%J}]}",
		live->script, 1, json_text(live->state, "runid"), 1, recall);
	json_merge(test, fields);
	json_merge(test, json_get(live->state, "header"));
	json_set(test, "setup", NULL);
	if (commands)
		json_append(test, "steps",
			    json_build("{name:'try', line:%d, commands:%j}", 1, commands));
	return test;
}

/* A last step, so that what an action set off is known, and the next look sees its end. */
static void add_settling(cJSON *test)
{
	cJSON *wait = bare_command("wait", cJSON_CreateArray());

	json_set(wait, "subject", json_build("{kind:'idle'}"));
	json_set_number(json_get(wait, "options"), "timeout", SETTLING_MS);
	json_append(test, "steps", json_build("{name:'settle', line:%d, commands:[%J]}", 0, wait));
}

/* A page that never settles has failed nothing. */
static cJSON *excuse_settling(cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	if (json_is(failure, "source", "wait") && reason_is(failure, REASON_TIMEOUT))
		json_set(result, "failure", NULL);
	return result;
}

int live_wipe(struct live *live, struct error *err)
{
	AUTO_JSON cJSON *blank = test_of(live, NULL);
	AUTO_JSON cJSON *wiped = execute(live, blank, false, err);

	return wiped ? 0 : -1;
}

/* A test that resumes may borrow a session's cookies, and may leave a mock unused. */
static cJSON *wipe_and_resume(struct live *live, const cJSON *test, struct error *err)
{
	const char *session = json_string(test, "session");
	AUTO_JSON cJSON *borrower = json_copy(test);

	if (live_wipe(live, err) < 0 ||
	    (session && page_lend_session(live->name, session, err) < 0))
		return NULL;
	json_set(borrower, "session", NULL);
	return execute(live, borrower, true, err);
}

cJSON *live_replay(struct live *live, const cJSON *test, struct error *err)
{
	return json_string(test, "session") ? wipe_and_resume(live, test, err)
					    : live_run(live, test, err);
}

cJSON *live_visit(struct live *live, struct error *err)
{
	AUTO_JSON cJSON *test = test_of(live, NULL);

	json_set(test, "start", json_copy(json_get(live->state, "start")));
	json_set(test, "session", json_copy(json_get(live->state, "session")));
	json_set(test, "setup", json_copy(json_get(json_get(live->state, "header"), "setup")));
	add_settling(test);
	return excuse_settling(json_first(json_get(test, "setup"))
				       ? wipe_and_resume(live, test, err)
				       : live_replay(live, test, err));
}

/* aite-exec would mask these, and later commands need their values. Here they are masked instead.
 */
static cJSON *with_captures_in_clear(const cJSON *commands, bool *any)
{
	cJSON *copy = json_copy(commands);

	JSON_EACH (command, copy) {
		*any |= json_bool(json_get(command, "options"), "secret");
		cJSON_DeleteItemFromObject(json_get(command, "options"), "secret");
	}
	return copy;
}

static void remember_capture(struct live *live, const cJSON *command, const cJSON *captured)
{
	const char *name = command_argument(command, 0);
	const char *value = json_text(captured, name);
	bool secret = json_bool(json_get(command, "options"), "secret");
	AUTO_FREE char *template = secret ? xformat("{{secret:%s%s}}", carried_secret, name)
					  : template_from_text(value);

	json_set_string(json_get(live->state, "known"), name, template);
	json_set_string(json_get(live->state, secret ? "secrets" : "captured"), name, value);
	if (secret)
		mask_add(&live->mask, value);
}

static void remember_variables(struct live *live, const cJSON *command, const cJSON *result)
{
	AUTO_JSON cJSON *alone = json_build("[%j]", command);

	if (json_is(command, "verb", "capture"))
		remember_capture(live, command, json_get(result, "captured"));
	else
		json_set(live->state, "known",
			 commands_settings(alone, json_get(live->state, "known")));
}

/* A `run` is kept only if its whole fragment worked. */
static cJSON *take_worked(struct live *live, const cJSON *commands, const cJSON *ran,
			  const cJSON *result)
{
	cJSON *worked = cJSON_CreateArray();
	const cJSON *outcome = json_first(ran);
	const cJSON *command = json_first(commands);
	bool inside_fragment;

	for (; command && status_is(outcome, STATUS_PASSED); outcome = outcome->next) {
		remember_variables(live, command, result);
		cJSON_AddItemToArray(worked, json_copy(command));
		command = command->next;
	}
	for (inside_fragment = command_included(command); inside_fragment && json_first(worked);) {
		AUTO_JSON cJSON *last =
			cJSON_DetachItemFromArray(worked, cJSON_GetArraySize(worked) - 1);

		inside_fragment = command_included(last);
	}
	return worked;
}

static bool is_refused_write(const cJSON *request)
{
	return !text_has_word("GET HEAD OPTIONS", json_text(request, "method")) &&
	       (json_get(request, "error") ||
		json_int(request, "status", 0) >= FIRST_REFUSING_STATUS);
}

static cJSON *troubles_in(const cJSON *evidence)
{
	cJSON *troubles = json_build("{errors:[], console:[], writes:[]}");

	JSON_EACH (error, json_get(evidence, "errors"))
		json_append(troubles, "errors", json_copy(json_get(error, "text")));
	JSON_EACH (message, json_get(evidence, "console"))
		json_append(troubles, "console", json_copy(json_get(message, "text")));
	JSON_EACH (request, json_get(evidence, "requests")) {
		if (is_refused_write(request))
			json_append(troubles, "writes",
				    json_build("{method:%j, url:%j, status:%j, error:%j}",
					       json_get(request, "method"),
					       json_get(request, "url"),
					       json_get(request, "status"),
					       json_get(request, "error")));
	}
	return troubles;
}

cJSON *live_try(struct live *live, const cJSON *commands, struct error *err)
{
	bool holds_secrets = false;
	AUTO_JSON cJSON *runnable = with_captures_in_clear(commands, &holds_secrets);
	AUTO_JSON cJSON *test = test_of(live, runnable);

	if (command_acts(cJSON_GetArrayItem(commands, cJSON_GetArraySize(commands) - 1)))
		add_settling(test);
	AUTO_JSON cJSON *result = excuse_settling(execute(live, test, true, err));
	if (!result)
		return NULL;
	if (status_is(result, STATUS_SKIPPED)) {
		error_set(err, EXIT_INVALID, "%s", json_text(result, "skip"));
		return NULL;
	}
	const cJSON *ran = json_get(cJSON_GetArrayItem(json_get(result, "steps"), 1), "commands");
	cJSON *worked = take_worked(live, commands, ran, result);
	cJSON *outcome = json_build("{commands:%j, captured:%j, failure:%j, shots:%j}", ran,
				    json_get(result, "captured"), json_get(result, "failure"),
				    json_get(result, "shots"));
	if (holds_secrets) {
		folder_remove(json_text(result, "dir"));
		json_set(outcome, "shots", NULL);
		cJSON_DeleteItemFromObject(json_get(outcome, "failure"), "shot");
	}
	result_mask(&live->mask, outcome);
	json_set(outcome, "troubles", troubles_in(json_get(result, "evidence")));
	mask_json(&live->mask, json_get(outcome, "troubles"));
	json_set(outcome, "worked", worked);
	return outcome;
}
