#include "write/live/draft.h"

#include <ctype.h>

#include "language/script/print.h"
#include "language/script/script.h"
#include "write/live/commands.h"

static const char unnamed[] = "(commands with no step)";

char *draft_text(const cJSON *draft)
{
	AUTO_JSON cJSON *test = json_copy(draft);
	struct buf out = {0};

	json_set(test, "steps", cJSON_CreateArray());
	JSON_EACH (step, json_get(draft, "steps")) {
		if (json_first(json_get(step, "commands")))
			json_append(test, "steps", json_copy(step));
	}
	JSON_EACH (note, json_get(draft, "notes")) {
		AUTO_FREE char *line = text_printable(note->valuestring);

		buf_format(&out, "#%s%s\n", *line ? " " : "", line);
	}
	AUTO_FREE char *script = script_print_test(test);
	buf_add_text(&out, script);
	return buf_detach(&out);
}

cJSON *draft_commands(const cJSON *draft, const cJSON *until)
{
	cJSON *all = cJSON_CreateArray();

	JSON_EACH (step, json_get(draft, "steps")) {
		if (step == until)
			break;
		commands_append(all, json_get(step, "commands"));
	}
	return all;
}

static bool is_relative(const char *url)
{
	return url && !text_starts(url, "{{") && url[strcspn(url, ":/")] != ':';
}

bool draft_needs_base(const cJSON *draft)
{
	AUTO_JSON cJSON *commands = draft_commands(draft, NULL);

	JSON_EACH (command, commands) {
		if (is_relative(command_address(command)))
			return true;
	}
	return is_relative(json_string(json_get(draft, "start"), "url"));
}

static char *line_of(const char *text, int number)
{
	while (--number > 0 && strchr(text, '\n'))
		text = strchr(text, '\n') + 1;
	text += strspn(text, " \t");
	return xstrndup(text, strcspn(text, "\r\n"));
}

/* An error in an included file is not quoted: a model could name any file to read it that way. */
static void describe_error(const cJSON *record, const char *text, const char *path,
			   struct error *err)
{
	AUTO_FREE char *line = line_of(text, json_int(record, "line", 1));
	const char *hint = json_text(record, "hint");

	if (json_is(record, "file", path))
		error_set(err, EXIT_INVALID, "%s %s%s%s%s in: %s", json_text(record, "code"),
			  json_text(record, "message"), *hint ? " (" : "", hint, *hint ? ")" : "",
			  line);
	else
		error_set(err, EXIT_INVALID, "E006 '%s' has an error on line %d",
			  json_text(record, "file"), json_int(record, "line", 1));
}

cJSON *draft_parse(const char *text, const char *path, struct error *err)
{
	AUTO_SCRIPT struct script script = {0};

	if (script_parse(&script, path, text, strlen(text)) < 0)
		describe_error(json_first(script.errors), text, path, err);
	else if (cJSON_GetArraySize(script.tests) != 1)
		error_set(err, EXIT_INVALID, "E004 a 'test' line does not belong here");
	else
		return cJSON_DetachItemFromArray(script.tests, 0);
	return NULL;
}

static bool opens_with_step(const char *lines)
{
	for (;; lines += strcspn(lines, "\n")) {
		lines += strspn(lines, " \t\r\n");
		if (*lines != '#')
			return strncasecmp(lines, "step", 4) == 0 &&
			       !isalpha((unsigned char)lines[4]);
	}
}

cJSON *draft_parse_lines(const char *lines, const char *path, struct error *err)
{
	AUTO_FREE char *opening =
		opens_with_step(lines) ? xstrdup("") : xformat("step \"%s\"\n", unnamed);
	AUTO_FREE char *text = xformat("test \"lines\"\n%s%s\n", opening, lines);
	AUTO_JSON cJSON *test = draft_parse(text, path, err);
	cJSON *first = json_first(json_get(test, "steps"));

	if (json_is(first, "name", unnamed))
		json_set(first, "name", NULL);
	return test ? cJSON_DetachItemFromObject(test, "steps") : NULL;
}
