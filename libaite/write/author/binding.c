/* The checks that a later version of a step may not lose. Its actions are the model's to change. */
#include "write/author/writer.h"

#include "language/check/list.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"

static bool is_worded(const cJSON *form)
{
	return text_has_word("text name label placeholder", json_string(form, "by"));
}

/* The model is not shown classes or most roles, so a selector that finds nothing is a bad guess. */
static bool counted_nothing(const cJSON *check, const cJSON *failure)
{
	JSON_EACH (form, json_get(json_get(check, "target"), "forms")) {
		if (is_worded(form))
			return false;
	}
	return json_is(failure, "found", "0");
}

void binding_note(cJSON *step, const cJSON *check, const cJSON *failure, bool page_was_seen)
{
	const cJSON *condition = json_first(json_get(check, "conditions"));
	bool read_a_value = condition && !json_is(condition, "op", "count");

	if (json_get(step, "binding") || !check_said_no(check, failure))
		return;
	if (!read_a_value && (!page_was_seen || counted_nothing(check, failure)))
		return;
	json_set(step, "binding", json_copy(json_get(step, "commands")));
	json_append(step, "binding", json_copy(check));
	json_set_bool(step, "may_reword",
		      (!condition || json_is(condition, "op", "is")) &&
			      json_is(check, "verb", "verify"));
}

/* Some pages show a state by nothing but a class of its name. */
static bool keeps_state(const cJSON *old, const cJSON *check)
{
	const cJSON *conditions = json_get(old, "conditions");
	AUTO_FREE char *class = xformat(".%s", json_text(json_first(conditions), "value"));

	if (!json_first(conditions))
		return true;
	JSON_EACH (form, json_get(json_get(check, "target"), "forms")) {
		if (json_is(form, "by", "css") && text_ends(json_text(form, "value"), class) &&
		    !strchr(json_text(form, "value"), ','))
			return cJSON_GetArraySize(conditions) == 1;
	}
	return false;
}

/* The same words in the same place, as when `text:"Saved"` becomes `role:status name~:"Saved"`. */
static bool is_reworded(const cJSON *old, const cJSON *check)
{
	const cJSON *target = json_get(old, "target");
	AUTO_FREE char *values = command_values(check);
	AUTO_FREE char *old_scope = command_values(json_get(target, "within"));

	if (!target || !json_is(check, "verb", "verify") || command_denies(check) ||
	    !strstr(values, old_scope) || !keeps_state(old, check))
		return false;
	JSON_EACH (form, json_get(target, "forms")) {
		if (is_worded(form) && !prose_has(values, json_text(form, "value")))
			return false;
	}
	return true;
}

static bool sets_time_limit(const cJSON *step)
{
	return json_get(json_get(step, "marks"), "limits") ||
	       meaning_has(NULL, json_text(step, "name"), MEANS_SLOW);
}

/* With what they may read. More time weakens a check only if its sentence sets a limit. */
static cJSON *checks_among(const cJSON *commands, const cJSON *step)
{
	cJSON *checks = cJSON_CreateArray();

	JSON_EACH (command, commands) {
		if (command_checks(command) ||
		    text_has_word("set capture", json_string(command, "verb")))
			cJSON_AddItemToArray(checks, json_copy(command));
	}
	JSON_EACH (check, sets_time_limit(step) ? NULL : checks)
		json_set(json_get(check, "options"), "timeout", NULL);
	return checks;
}

/* A check of one element that is looked for in a smaller place can only hold less often. */
static bool is_narrowed(const cJSON *old, const cJSON *check)
{
	AUTO_JSON cJSON *wider = json_copy(check);

	JSON_EACH (condition, json_get(old, "conditions")) {
		if (text_has_word("count are", json_text(condition, "op")))
			return false;
	}
	if (!json_is(old, "verb", "verify") || command_reads_list(old) ||
	    json_get(json_get(old, "target"), "index") ||
	    !json_get(json_get(check, "target"), "within"))
		return false;
	json_set(json_get(wider, "target"), "within", NULL);
	return commands_alike(old, wider);
}

static void follow_narrowing(cJSON *bound, const cJSON *checks)
{
	const cJSON *check = json_first(checks);

	JSON_EACH (old, bound) {
		while (check && !commands_alike(old, check) && !is_narrowed(old, check))
			check = check->next;
		if (!check)
			return;
		json_set(old, "target", json_copy(json_get(check, "target")));
		check = check->next;
	}
}

int binding_vet(const cJSON *step, const cJSON *commands, struct error *err)
{
	AUTO_JSON cJSON *bound = checks_among(json_get(step, "binding"), step);
	AUTO_JSON cJSON *checks = checks_among(commands, step);
	int last = cJSON_GetArraySize(bound) - 1;

	for (const cJSON *check = cJSON_GetArrayItem(checks, last);
	     check && json_bool(step, "may_reword"); check = check->next) {
		if (is_reworded(cJSON_GetArrayItem(bound, last), check)) {
			cJSON_DeleteItemFromArray(bound, last);
			break;
		}
	}
	follow_narrowing(bound, checks);
	return json_first(bound) ? talk_guard(bound, checks, err) : 0;
}

void binding_settle(cJSON *step)
{
	json_set(step, "binding", json_copy(json_get(step, "commands")));
	json_set(step, "may_reword", NULL);
}
