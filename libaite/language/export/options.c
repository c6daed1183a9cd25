/* A command's options and lists, as TypeScript values. */
#include "language/export/writer.h"
#include "language/script/grammar.h"
#include "language/script/template.h"

void write_list(struct writer *writer, const cJSON *list, bool paths)
{
	write_code(writer, "[");
	JSON_EACH (item, list) {
		write_comma(writer);
		if (json_get(item, "forms"))
			write_locator(writer, item);
		else if (!cJSON_IsString(item))
			write_condition(writer, item);
		else if (paths)
			write_path(writer, item->valuestring);
		else
			write_value(writer, item->valuestring, NULL);
	}
	write_code(writer, "]");
}

static void write_body(struct writer *writer, const char *body)
{
	const cJSON *options = json_get(writer->command, "options");
	AUTO_FREE char *headers = json_print(json_get(options, "header"));
	size_t name = strspn(
		body, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.[]%");
	bool is_form = name && body[name] == '=';

	if (json_get(options, "file") ||
	    (template_has_variable(body) && strcasestr(headers, "content-type")))
		writer_refuse(writer,
			      "cannot export 'body:' beside 'file:', or with a variable and "
			      "its own Content-Type");
	write_property(writer, "body");
	write_value(writer, body, is_form ? "form" : NULL);
	write_code(writer, is_form ? ", form: true" : "");
}

static void write_option(struct writer *writer, const cJSON *option)
{
	if (text_equals(option->string, "pattern")) {
		write_pattern_property(writer, "pattern", option->valuestring);
		return;
	}
	if (text_equals(option->string, "json") && json_get(writer->command, "subject"))
		return;
	if (text_equals(option->string, "body") && json_is(writer->command, "verb", "request")) {
		write_body(writer, option->valuestring);
		return;
	}
	write_property(writer, option->string);
	if (cJSON_IsString(option))
		write_value(writer, option->valuestring,
			    text_equals(option->string, "json") ? "json" : NULL);
	else if (cJSON_IsArray(option))
		write_list(writer, option, false);
	else if (cJSON_IsObject(option))
		write_locator(writer, option);
	else if (cJSON_IsBool(option))
		write_code(writer, cJSON_IsTrue(option) ? "true" : "false");
	else
		buf_format(&writer->out, "%d", option->valueint);
	write_text_property(writer, "toAt", json_string(option, "at"));
	if (text_equals(option->string, "file")) {
		write_property(writer, "folder");
		write_path(writer, "");
	}
}

/* The one after it, even in the next step. */
static const cJSON *next_command(const cJSON *test, const cJSON *command)
{
	bool is_past = false;

	if (command->next)
		return command->next;
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (each, json_get(step, "commands")) {
			if (is_past)
				return json_bool(step, "finally") ? NULL : each;
			is_past = each == command;
		}
	}
	return NULL;
}

/* The plain `verifyNot`s that follow an action, which is to look for them before it acts. */
static void write_absences(struct writer *writer)
{
	bool any = false;

	if (!command_has(writer->command, TRAIT_GATED))
		return;
	for (const cJSON *next = next_command(writer->test, writer->command);
	     next && command_has(next, TRAIT_WATCHES); next = next_command(writer->test, next)) {
		if (!json_is(next, "verb", "verifyNot") || !json_get(next, "target") ||
		    json_first(json_get(next, "conditions")))
			continue;
		if (!any)
			write_property(writer, "absent");
		write_code(writer, any ? ", " : "[");
		any = true;
		write_locator(writer, json_get(next, "target"));
	}
	write_code(writer, any ? "]" : "");
}

static bool is_header_store(const struct writer *writer)
{
	JSON_EACH (command, json_get(writer->test, "setup")) {
		if (command == writer->command)
			return json_is(command, "verb", "store");
	}
	return false;
}

bool write_options(struct writer *writer, const char *before, const char *taken)
{
	const cJSON *options = json_get(writer->command, "options");
	size_t start = writer->out.length;

	write_code(writer, before);
	write_comma(writer);
	write_code(writer, "{");
	size_t opened = writer->out.length;
	JSON_EACH (option, options) {
		if (!text_has_word("effect secret db gone waive", option->string) &&
		    !text_has_word(taken, option->string))
			write_option(writer, option);
	}
	if (!json_get(options, "effect"))
		write_effects(writer);
	else if (!json_is(writer->command, "verb", "goto")) /* a load answers for no write */
		write_text_property(writer, "effect", json_string(options, "effect"));
	write_absences(writer);
	if (is_header_store(writer))
		write_text_property(writer, "site",
				    json_string(json_get(writer->test, "start"), "url"));
	if (writer->out.length == opened)
		buf_truncate(&writer->out, start);
	else
		write_code(writer, " }");
	return writer->out.length > start;
}
