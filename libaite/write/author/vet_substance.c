/* Whether a model's check can fail at all. */
#include "write/author/vet.h"

#include <ctype.h>

#include "write/journey/meaning.h"
#include "write/journey/prose.h"
#include "write/live/commands.h"

static bool same_subject(const cJSON *a, const cJSON *b)
{
	const char *key = json_get(a, "target") ? "target" : "subject";
	AUTO_FREE char *first = command_values(json_get(a, key));
	AUTO_FREE char *second = command_values(json_get(b, key));

	return text_equals(first, second) && text_equals(json_text(json_get(a, "subject"), "kind"),
							 json_text(json_get(b, "subject"), "kind"));
}

/* Whether it compares a thing with what was read from that very thing, with no action between. */
static bool compares_with_itself(const cJSON *earlier, const cJSON *command)
{
	AUTO_FREE char *values = command_values(json_get(command, "conditions"));
	bool found = false;

	JSON_EACH (before, earlier) {
		AUTO_FREE char *variable = xformat("{{%s}}", command_argument(before, 0));

		if (command_acts(before))
			found = false;
		else if (json_is(before, "verb", "capture") && strstr(values, variable))
			found |= same_subject(before, command);
	}
	return found;
}

/* Whether it looks at a field that was just typed in, when nothing has been done with it since. */
static bool reads_back_typing(const cJSON *earlier, const cJSON *command)
{
	const cJSON *last = cJSON_GetArrayItem(earlier, cJSON_GetArraySize(earlier) - 1);
	const cJSON *condition = json_first(json_get(command, "conditions"));

	return json_is(last, "verb", "type") && json_get(last, "target") &&
	       same_subject(last, command) &&
	       json_is(condition, "value", command_argument(last, 0));
}

static int vet_partial(const char *value, const cJSON *command, struct error *err)
{
	if (!*value)
		return error_set(err, EXIT_FAILED, "this check cannot fail");
	if (value[strspn(value, "0123456789.,")] || command_denies(command))
		return 0;
	return error_set(err, EXIT_FAILED,
			 "that would hold for 1%s too; use number:value equals:%s", value, value);
}

static bool finds_any_page(const cJSON *command)
{
	const cJSON *forms = json_get(json_get(command, "target"), "forms");
	const cJSON *form = json_first(forms);

	return cJSON_GetArraySize(forms) == 1 && !json_first(json_get(command, "conditions")) &&
	       text_has_word("css xpath", json_string(form, "by")) &&
	       text_has_word("* html body :root div /* //* /html //body //div",
			     json_string(form, "value"));
}

static bool reads_a_constant(const cJSON *subject, const cJSON *known)
{
	const char *value = json_text(subject, "value");

	if (json_is(subject, "kind", "sql"))
		return !prose_has_cue(value, "from");
	if (json_is(subject, "kind", "json"))
		return *value == '"' || isdigit((unsigned char)*value) ||
		       text_has_word("true false", value);
	return json_is(subject, "kind", "var") && json_get(known, value) &&
	       !strstr(json_text(known, value), "{{");
}

int vet_substance(const struct licence *licence, const cJSON *earlier, const cJSON *command,
		  struct error *err)
{
	AUTO_JSON cJSON *known = commands_settings(earlier, licence->declared);

	if (reads_a_constant(json_get(command, "subject"), known))
		return error_set(err, EXIT_FAILED, "it reads a constant, not the app");
	if (json_is(json_get(command, "subject"), "kind", "looks") &&
	    !licence_means(licence, MEANS_LOOKS))
		return error_set(err, EXIT_FAILED, "looks: would leave the answer to a model");
	if (!command_checks(command))
		return 0;
	if (finds_any_page(command) || compares_with_itself(earlier, command) ||
	    reads_back_typing(earlier, command))
		return error_set(err, EXIT_FAILED, "this check cannot fail");
	JSON_EACH (condition, json_get(command, "conditions")) {
		if (text_has_word("contains matches", json_string(condition, "op")) &&
		    vet_partial(json_text(condition, "value"), command, err) < 0)
			return -1;
	}
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (json_bool(form, "partial") && !json_first(json_get(command, "conditions")) &&
		    vet_partial(json_text(form, "value"), command, err) < 0)
			return -1;
	}
	return 0;
}
