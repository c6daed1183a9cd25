/* Each command as a call to the Flow class of flow-support. */
#include "language/export/unsupported.h"
#include "language/export/writer.h"
#include "language/lock/lock.h"
#include "language/script/template.h"

static void write_list(struct writer *writer, const cJSON *list, bool paths)
{
	write_code(writer, "[");
	JSON_EACH (item, list) {
		write_comma(writer);
		if (!cJSON_IsString(item))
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
	if (text_equals(option->string, "body")) {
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
		write_target(writer, option);
	else if (cJSON_IsBool(option))
		write_code(writer, cJSON_IsTrue(option) ? "true" : "false");
	else
		buf_format(&writer->out, "%d", option->valueint);
	if (text_equals(option->string, "file")) {
		write_property(writer, "folder");
		write_path(writer, "");
	}
}

static void write_effect(struct writer *writer, const cJSON *effect)
{
	static const char *const fields[] = {"kind", "method", "url"};

	write_comma(writer);
	write_code(writer, "{");
	for (size_t i = 0; i < COUNT_OF(fields); i++) {
		if (!json_string(effect, fields[i]))
			continue;
		write_property(writer, fields[i]);
		write_string(&writer->out, json_text(effect, fields[i]));
	}
	write_code(writer, json_bool(effect, "ok") ? ", ok: true" : "");
	write_code(writer, json_bool(effect, "slow") ? ", slow: true }" : " }");
}

/* Only navigations and writes are gates. */
static void write_effects(struct writer *writer)
{
	const cJSON *entry = lock_entry(writer->lock, writer->test, writer->command);
	bool any = false;

	JSON_EACH (effect, json_get(entry, "effects")) {
		if (!text_has_word("write navigation", json_text(effect, "kind")))
			continue;
		if (!any) {
			write_property(writer, "effects");
			write_code(writer, "[");
		}
		any = true;
		write_effect(writer, effect);
	}
	write_code(writer, any ? "]" : "");
}

/* Writes nothing when there are none. */
static void write_options(struct writer *writer, const char *before)
{
	const cJSON *options = json_get(writer->command, "options");
	size_t start = writer->out.length;

	write_code(writer, before);
	write_comma(writer);
	write_code(writer, "{");
	size_t opened = writer->out.length;
	JSON_EACH (option, options) {
		if (!text_has_word("effect secret db gone", option->string))
			write_option(writer, option);
	}
	if (!json_get(options, "effect"))
		write_effects(writer);
	if (writer->out.length == opened)
		buf_truncate(&writer->out, start);
	else
		write_code(writer, " }");
}

static const char *method_of(const cJSON *command)
{
	if (!json_is(command, "verb", "wait"))
		return json_text(command, "verb");
	if (json_is(json_get(command, "subject"), "kind", "idle"))
		return "waitIdle";
	return json_bool(json_get(command, "options"), "gone") ? "verifyNot" : "verify";
}

static void write_arguments(struct writer *writer, const char *method)
{
	const cJSON *command = writer->command;
	const cJSON *conditions = json_get(command, "conditions");

	if (json_get(command, "target") ||
	    text_has_word("type press capture verify verifyNot", method))
		write_aim(writer);
	if (text_equals(method, "switchTab"))
		write_tab(writer, json_get(command, "subject"));
	if (text_has_word("select upload", method) || json_first(conditions)) {
		write_comma(writer);
		write_list(writer, conditions ? conditions : json_get(command, "args"),
			   text_equals(method, "upload"));
	} else if (!text_equals(method, "capture")) {
		JSON_EACH (arg, json_get(command, "args")) {
			write_comma(writer);
			write_value(writer, arg->valuestring, NULL);
		}
	}
	if (text_equals(method, "sleep"))
		buf_format(&writer->out, "%d", json_int(json_get(command, "options"), "ms", 0));
	else if (!text_equals(method, "screenshot"))
		write_options(writer, text_starts(method, "verify") && !json_first(conditions)
					      ? ", []"
					      : "");
}

static void write_call(struct writer *writer)
{
	buf_format(&writer->out, "await flow.%s(", method_of(writer->command));
	write_arguments(writer, method_of(writer->command));
	write_code(writer, ")");
}

/* The value comes first: a variable that it reads is an input, even the one being set. */
static void write_assignment(struct writer *writer, const char *name, const char *template)
{
	size_t start = writer->out.length;

	if (template)
		write_value(writer, template, NULL);
	else
		write_call(writer);
	AUTO_FREE char *value = xstrdup(writer->out.data + start);
	buf_truncate(&writer->out, start);
	write_code(writer, "      ");
	write_variable(writer, name, true);
	buf_format(&writer->out, " = %s;\n", value);
}

static void write_run(struct writer *writer, const cJSON *variables)
{
	JSON_EACH (variable, variables) {
		AUTO_FREE char *use = xformat("{{%s}}", variable->string);

		for (const cJSON *later = variable->next; later; later = later->next) {
			if (strstr(later->valuestring, use) &&
			    !text_equals(variable->valuestring, use))
				writer_refuse(writer, "cannot export a 'run' that sets a variable "
						      "and reads it too");
		}
		if (!text_equals(variable->valuestring, use))
			write_assignment(writer, variable->string, variable->valuestring);
	}
}

void write_command(struct writer *writer, const cJSON *command)
{
	const cJSON *first = json_first(json_get(command, "args"));

	writer->command = command;
	AUTO_FREE char *unsupported = unsupported_in_command(command);
	if (unsupported) {
		writer_refuse_form(writer, unsupported);
	} else if (json_is(command, "verb", "call")) {
		writer_refuse(writer,
			      "cannot export 'call': it runs a program from aite's checks folder");
	} else if (json_is(command, "verb", "run")) {
		write_run(writer, json_get(json_get(command, "options"), "vars"));
	} else if (json_is(command, "verb", "set")) {
		write_assignment(writer, first->valuestring, first->next->valuestring);
	} else if (json_is(command, "verb", "capture")) {
		write_assignment(writer, first->valuestring, NULL);
		json_set_bool(writer->outputs, first->valuestring, true);
	} else {
		write_code(writer, "      ");
		write_call(writer);
		write_code(writer, ";\n");
	}
}
