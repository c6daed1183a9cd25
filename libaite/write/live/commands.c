#include "write/live/commands.h"

#include "core/stream/status.h"
#include "language/script/print.h"
#include "language/script/template.h"

enum {
	FIRST_REFUSING_STATUS = 400
};

bool command_acts(const cJSON *command)
{
	return !text_has_word("verify verifyNot capture set wait sleep screenshot",
			      json_string(command, "verb"));
}

bool command_checks(const cJSON *command)
{
	if (json_is(command, "verb", "wait"))
		return !json_is(json_get(command, "subject"), "kind", "idle");
	return text_has_word("verify verifyNot call", json_string(command, "verb")) ||
	       json_get(json_get(command, "options"), "status");
}

bool command_denies(const cJSON *command)
{
	const cJSON *options = json_get(command, "options");

	JSON_EACH (condition, json_get(command, "conditions")) {
		const char *value = json_text(condition, "value");

		if (text_has_word("count equals", json_string(condition, "op")) &&
		    (!*value || text_has_word("0 false", value)))
			return true;
		if (json_is(condition, "op", "is") &&
		    text_has_word("disabled unchecked empty", value))
			return true;
	}
	return json_is(command, "verb", "verifyNot") || json_bool(options, "gone") ||
	       json_int(options, "status", 0) >= FIRST_REFUSING_STATUS;
}

bool check_said_no(const cJSON *command, const cJSON *failure)
{
	bool locates = json_get(command, "target") && json_first(json_get(command, "conditions"));

	if (!command_checks(command))
		return false;
	return reason_is(failure, REASON_MISMATCH) ||
	       (reason_is(failure, REASON_NOT_FOUND) && !locates);
}

bool commands_alike(const cJSON *a, const cJSON *b)
{
	AUTO_FREE char *first = script_print_command(a);
	AUTO_FREE char *second = script_print_command(b);

	return text_equals(first, second);
}

bool command_included(const cJSON *command)
{
	return json_get(command, "via") != NULL;
}

const char *command_argument(const cJSON *command, int index)
{
	const char *text =
		cJSON_GetStringValue(cJSON_GetArrayItem(json_get(command, "args"), index));

	return text ? text : "";
}

const char *command_address(const cJSON *command)
{
	if (json_is(command, "verb", "request"))
		return command_argument(command, 1);
	return json_is(command, "verb", "goto") ? command_argument(command, 0) : NULL;
}

cJSON *command_paths(const cJSON *command)
{
	const cJSON *options = json_get(command, "options");
	const cJSON *subject = json_get(command, "subject");
	cJSON *paths =
		json_build("[%s, %s, %s]", json_string(options, "db"), json_string(options, "file"),
			   text_has_word("file picture", json_string(subject, "kind"))
				   ? json_text(subject, "value")
				   : NULL);

	if (text_has_word("upload run", json_string(command, "verb")))
		commands_append(paths, json_get(command, "args"));
	JSON_EACH (part, json_get(options, "file")) {
		const char *equals = strchr(part->valuestring, '=');

		cJSON_AddItemToArray(paths, cJSON_CreateString(equals ? equals + 1 : ""));
	}
	return paths;
}

static void add_values(struct buf *out, const cJSON *part)
{
	if (cJSON_IsString(part))
		buf_format(out, "%s\n", part->valuestring);
	else if (cJSON_IsNumber(part))
		buf_format(out, "%g\n", part->valuedouble);
	JSON_EACH (child, part) {
		if (text_equals(child->string, "timeout"))
			buf_format(out, "%g\n", child->valuedouble / 1000);
		else if (!text_has_word("source verb by op kind line column via waive",
					child->string))
			add_values(out, child);
	}
}

char *command_values(const cJSON *part)
{
	struct buf out = {0};

	add_values(&out, part);
	return buf_detach(&out);
}

struct substitution {
	struct buf out;
	const cJSON *known;
};

static int substitute(const char *piece, bool is_variable, void *arg, struct error *err)
{
	struct substitution *substitution = arg;
	const char *value = is_variable ? json_string(substitution->known, piece) : NULL;
	AUTO_FREE char *literal = template_from_text(piece);

	(void)err;
	if (is_variable && !value)
		buf_format(&substitution->out, "{{%s}}", piece);
	else
		buf_add_text(&substitution->out, value ? value : literal);
	return 0;
}

char *template_with(const char *template, const cJSON *known)
{
	struct substitution substitution = {.known = known};
	struct error malformed;

	if (template_each(template, substitute, &substitution, &malformed) == 0)
		return buf_detach(&substitution.out);
	buf_release(&substitution.out);
	return xstrdup(template);
}

cJSON *commands_settings(const cJSON *commands, const cJSON *declared)
{
	cJSON *known = cJSON_CreateObject();

	json_merge(known, declared);
	JSON_EACH (command, commands) {
		AUTO_FREE char *value = template_with(command_argument(command, 1), known);

		if (json_is(command, "verb", "set"))
			json_set_string(known, command_argument(command, 0), value);
		else if (json_is(command, "verb", "capture"))
			json_set(known, command_argument(command, 0), NULL);
		json_merge(known, json_get(json_get(command, "options"), "vars"));
	}
	return known;
}

void commands_append(cJSON *all, const cJSON *commands)
{
	JSON_EACH (command, commands)
		cJSON_AddItemToArray(all, json_copy(command));
}

cJSON *commands_joined(const cJSON *first, const cJSON *second)
{
	cJSON *all = cJSON_CreateArray();

	commands_append(all, first);
	commands_append(all, second);
	return all;
}

cJSON *commands_lines(const cJSON *commands)
{
	cJSON *lines = cJSON_CreateArray();

	JSON_EACH (command, commands) {
		if (!command_included(command))
			cJSON_AddItemToArray(lines,
					     cJSON_CreateString(json_text(command, "source")));
	}
	return lines;
}

char *commands_text(const cJSON *commands)
{
	AUTO_JSON cJSON *lines = commands_lines(commands);
	struct buf text = {0};

	JSON_EACH (line, lines)
		buf_format(&text, "%s\n", line->valuestring);
	return buf_detach(&text);
}
