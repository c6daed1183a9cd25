#include "write/record/recording.h"

#include <ctype.h>

#include "language/script/print.h"
#include "language/script/template.h"

enum {
	LONGEST_SECRET_NAME = 40
};

/* Clicking into a field and each key typed there add up to one `type`, and so on. */
static const struct {
	const char *verb;
	const char *sums_up;
} summaries[] = {
	{"type", "click doubleClick type"},
	{"select", "select"},
	{"upload", "click"},
};

static cJSON *last_entry(const struct recording *recording)
{
	const cJSON *first = json_first(recording->entries);

	return first ? first->prev : NULL;
}

static cJSON *append(struct recording *recording, cJSON *command)
{
	cJSON *entry = json_build("{command:%J, starts_step:%b}", command,
				  recording->step_ended || !last_entry(recording));

	if (!recording->entries)
		recording->entries = cJSON_CreateArray();
	cJSON_AddItemToArray(recording->entries, entry);
	recording->step_ended = false;
	return entry;
}

void recording_add(struct recording *recording, cJSON *command)
{
	append(recording, command);
}

/* Drops the last entry if it is one of those verbs on the action's element, and opened no dialog.
 */
static bool take_back(struct recording *recording, const cJSON *action, const char *verbs)
{
	cJSON *last = last_entry(recording);
	const cJSON *command = json_get(last, "command");

	if (!json_is(last, "element", json_string(action, "element")) ||
	    !text_has_word(verbs, json_text(command, "verb")) ||
	    json_get(json_get(command, "options"), "dialog"))
		return false;
	recording->step_ended = json_bool(last, "starts_step");
	cJSON_Delete(cJSON_DetachItemViaPointer(recording->entries, last));
	return true;
}

static void take_back_summed_up(struct recording *recording, const cJSON *action)
{
	if (json_bool(action, "newline"))
		take_back(recording, action, "press");
	if (json_is(action, "verb", "doubleClick") && take_back(recording, action, "click"))
		take_back(recording, action, "click");
	for (size_t at = 0; at < COUNT_OF(summaries); at++) {
		while (json_is(action, "verb", summaries[at].verb) &&
		       take_back(recording, action, summaries[at].sums_up))
			continue;
	}
}

/* "New password *" gives "NEW_PASSWORD". */
static char *secret_name(const char *label)
{
	AUTO_BUF struct buf name = {0};
	bool gap = false;

	for (const char *at = label; *at && name.length < LONGEST_SECRET_NAME; at++) {
		bool usable =
			name.length ? isalnum((unsigned char)*at) : isalpha((unsigned char)*at);

		if (usable)
			buf_format(&name, "%s%c", gap ? "_" : "", toupper((unsigned char)*at));
		gap = !usable && name.length;
	}
	return name.length ? buf_detach(&name) : xstrdup("PASSWORD");
}

static void add_argument(cJSON *command, char *template)
{
	json_append(command, "args", cJSON_CreateString(template));
	free(template);
}

static bool says_already(const cJSON *target, const char *words)
{
	JSON_EACH (form, json_get(target, "forms")) {
		if (json_is(form, "by", "text") && json_is(form, "value", words))
			return true;
	}
	return false;
}

static cJSON *command_for(const cJSON *action, const cJSON *target)
{
	const char *held = json_text(action, "with");
	cJSON *command =
		json_build("{verb:%s, target:%j, args:[], options:{with:%s, by:%s, to:%j}}",
			   json_text(action, "verb"), target, *held ? held : NULL,
			   json_string(action, "by"), json_get(action, "destination"));
	const cJSON *condition = json_get(action, "condition");

	if (cJSON_IsObject(condition) && !says_already(target, json_text(condition, "value"))) {
		AUTO_FREE char *value = template_from_text(json_text(condition, "value"));

		json_append(command, "conditions",
			    json_build("{op:%s, value:%s}", json_text(condition, "op"), value));
	}
	JSON_EACH (value, json_get(action, "values"))
		add_argument(command,
			     template_from_text(cJSON_IsString(value) ? value->valuestring : ""));
	if (json_string(action, "secret")) {
		AUTO_FREE char *name = secret_name(json_string(action, "secret"));

		add_argument(command, xformat("{{secret:%s}}", name));
	}
	return command;
}

void recording_add_action(struct recording *recording, const cJSON *action, const cJSON *proved)
{
	const char *verb = json_text(action, "verb");

	take_back_summed_up(recording, action);
	/* The language has no way to choose nothing. */
	if (text_has_word("select upload", verb) && !json_first(json_get(action, "values")))
		return;
	cJSON *entry = append(recording, command_for(action, json_get(proved, "target")));
	json_set_string(entry, "element", json_string(action, "element"));
	if (json_bool(proved, "doubtful"))
		json_append(entry, "notes",
			    cJSON_CreateString(
				    "the page changed before this target was proved unique"));
	if (text_equals(verb, "upload"))
		json_append(entry, "notes",
			    cJSON_CreateString("put these files beside this script"));
}

void recording_suggest(struct recording *recording, const char *words)
{
	cJSON *last = last_entry(recording);
	AUTO_FREE char *value = template_from_text(words);

	if (last && !text_has_word("verify hover", json_text(json_get(last, "command"), "verb")))
		json_set(last, "check",
			 json_build("{verb:'verify', args:[], options:{}, "
				    "target:{forms:[{by:'text', value:%s}]}}",
				    value));
}

void recording_add_dialog(struct recording *recording, bool accepted, const char *answer)
{
	cJSON *options = json_get(json_get(last_entry(recording), "command"), "options");
	AUTO_FREE char *template =
		accepted && answer && *answer ? template_from_text(answer) : NULL;

	if (!options)
		return;
	json_set_string(options, "dialog", accepted ? "accept" : "dismiss");
	json_set_string(options, "answer", template);
}

static void print_header(struct buf *script, const char *keyword, const char *value)
{
	AUTO_FREE char *quoted = value ? script_quote(value) : NULL;

	if (quoted)
		buf_format(script, "%s %s\n", keyword, quoted);
}

static const char *words_of(const cJSON *command)
{
	JSON_EACH (form, json_get(json_get(command, "target"), "forms")) {
		if (text_has_word("text name label placeholder", json_text(form, "by")))
			return json_text(form, "value");
	}
	return NULL;
}

/* A step is named after the last thing that it uses. */
static void print_step(struct buf *script, const cJSON *entry, int number)
{
	const char *words = NULL;

	do {
		const cJSON *command = json_get(entry, "command");

		if (words_of(command) && !json_is(command, "verb", "verify") &&
		    !strchr(words_of(command), '{'))
			words = words_of(command);
		entry = entry->next;
	} while (entry && !json_bool(entry, "starts_step"));
	AUTO_FREE char *name = words ? xformat("%d. %s", number, words) : xformat("%d", number);
	print_header(script, "step", name);
}

void recording_print_entry(struct buf *script, const cJSON *entry)
{
	AUTO_FREE char *line = script_print_command(json_get(entry, "command"));
	AUTO_FREE char *check =
		json_get(entry, "check") ? script_print_command(json_get(entry, "check")) : NULL;

	JSON_EACH (note, json_get(entry, "notes"))
		buf_format(script, "  # TODO: %s\n", note->valuestring);
	buf_format(script, "  %s\n", line);
	if (check)
		buf_format(script, "  %s # suggested\n", check);
}

char *recording_script(const struct recording *recording, const char *name, const char *start,
		       const char *session)
{
	struct buf script = {0};
	int steps = 0;

	print_header(&script, "test", name);
	print_header(&script, "start", start);
	print_header(&script, "needs session", session);
	buf_add_char(&script, '\n');
	JSON_EACH (entry, recording->entries) {
		if (json_bool(entry, "starts_step"))
			print_step(&script, entry, ++steps);
		recording_print_entry(&script, entry);
	}
	return buf_detach(&script);
}
