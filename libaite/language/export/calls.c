/* Each command as a statement. What Playwright has no call for goes to flow-support's Flow. */
#include "language/export/writer.h"

static const char *method_of(const cJSON *command)
{
	const cJSON *subject = json_get(command, "subject");

	if (json_is(command, "verb", "store"))
		return json_is(subject, "kind", "cookie") ? "setCookie" : "setStorage";
	if (json_is(subject, "kind", "picture"))
		return "verifyPicture";
	if (!json_is(command, "verb", "wait"))
		return json_text(command, "verb");
	if (json_is(subject, "kind", "idle"))
		return "waitIdle";
	return json_bool(json_get(command, "options"), "gone") ? "waitGone" : "wait";
}

static void write_arguments(struct writer *writer, const char *method)
{
	const cJSON *command = writer->command;
	const cJSON *conditions = json_get(command, "conditions");

	if (json_get(command, "target") ||
	    text_has_word("type press capture verify verifyNot wait waitGone", method))
		write_aim(writer);
	if (text_equals(method, "switchTab"))
		write_tab(writer, json_get(command, "subject"));
	if (text_has_word("setCookie setStorage verifyPicture", method))
		write_value(writer, json_text(json_get(command, "subject"), "value"), NULL);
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
	if (text_equals(method, "clock"))
		buf_format(&writer->out, "%d", json_int(json_get(command, "options"), "ms", 0));
	else if (!text_has_word("screenshot unmock offline online clear", method))
		write_options(writer,
			      text_has_word("verify verifyNot wait", method) &&
					      !json_first(conditions)
				      ? ", []"
				      : "",
			      "");
}

static void write_call(struct writer *writer)
{
	if (write_action(writer) || write_expectation(writer) || write_reading(writer) ||
	    write_route(writer) || write_sleep(writer))
		return;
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

/* The checks folder is taken to be the usual one, below the current folder. */
static void write_program_call(struct writer *writer)
{
	const cJSON *name = json_first(json_get(writer->command, "args"));
	AUTO_FREE char *checks = path_from_output(writer->folder, "checks");
	AUTO_FREE char *program = xformat("%s/%s", checks, name->valuestring);
	int timeout = json_int(json_get(writer->command, "options"), "timeout", 0);

	write_code(writer, "      await flow.call(beside(");
	write_string(&writer->out, program);
	write_code(writer, "), [");
	for (const cJSON *arg = name->next; arg; arg = arg->next) {
		write_comma(writer);
		write_value(writer, arg->valuestring, NULL);
	}
	write_code(writer, "], vars, { folder: ");
	write_path(writer, "");
	if (timeout)
		buf_format(&writer->out, ", timeout: %d", timeout);
	write_code(writer, " });\n");
	writer->has_called = true;
}

void write_command(struct writer *writer, const cJSON *command)
{
	const cJSON *first = json_first(json_get(command, "args"));

	writer->command = command;
	if (json_is(command, "verb", "call")) {
		write_program_call(writer);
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
