/* Actions and mocks as calls of Playwright's. */
#include "language/export/writer.h"
#include "language/script/template.h"

struct action {
	const char *verb;
	const char *method;
	const char *taken;  /* the options that the method has too */
	const char *barred; /* those with which the method's name would mislead */
};

static const struct action actions[] = {
	{"goto", "goto", "timeout", ""},
	{"reload", "reload", "timeout", ""},
	{"back", "goBack", "timeout", ""},
	{"forward", "goForward", "timeout", ""},
	{"click", "click", "timeout with hold", ""},
	{"rightClick", "click", "timeout with", ""},
	{"doubleClick", "dblclick", "timeout with", ""},
	{"hover", "hover", "timeout with", ""},
	{"check", "check", "timeout", ""},
	{"uncheck", "uncheck", "timeout", ""},
	{"drag", "dragTo", "timeout to", "by"},
	{"type", "fill", "timeout", "keys append caret confirm"},
	{"press", "press", "timeout", ""},
	{"select", "selectOption", "timeout", "remove confirm"},
	{"upload", "setInputFiles", "timeout", "drop"},
	{"scroll", "scrollIntoViewIfNeeded", "timeout", ""},
};

static bool has_option(const cJSON *command, const char *names)
{
	JSON_EACH (option, json_get(command, "options")) {
		if (text_has_word(names, option->string))
			return true;
	}
	return false;
}

/* Whether it has one of the short names that Playwright does not know. */
static bool has_key_alias(const char *keys)
{
	AUTO_FREE char *copy = xstrdup(keys);
	char *rest = copy;

	while (rest) {
		if (text_has_word("Ctrl Cmd Option Return Esc Del Left Up Right Down",
				  strsep(&rest, "+")))
			return true;
	}
	return false;
}

static bool needs_helper(const cJSON *command)
{
	if (json_is(command, "verb", "type"))
		return !json_get(command, "target");
	if (json_is(command, "verb", "press"))
		return has_key_alias(json_first(json_get(command, "args"))->valuestring);
	return json_get(json_get(json_get(command, "options"), "to"), "at") != NULL;
}

static const struct action *action_of(const cJSON *command)
{
	for (size_t i = 0; i < COUNT_OF(actions); i++) {
		if (json_is(command, "verb", actions[i].verb) &&
		    !has_option(command, actions[i].barred) && !needs_helper(command))
			return &actions[i];
	}
	return NULL;
}

/* What Playwright's call has no place for stands on the line before it. */
static void write_announcement(struct writer *writer, const char *taken)
{
	size_t start = writer->out.length;

	write_code(writer, "flow.nextAction(");
	if (write_options(writer, "", taken))
		write_code(writer, ");\n      ");
	else
		buf_truncate(&writer->out, start);
}

static void write_modifiers(struct writer *writer, const char *keys)
{
	AUTO_FREE char *copy = xstrdup(keys);
	char *rest = copy;

	write_property(writer, "modifiers");
	write_code(writer, "[");
	while (rest) {
		write_comma(writer);
		write_value(writer, strsep(&rest, "+"), NULL);
	}
	write_code(writer, "]");
}

static void write_number_property(struct writer *writer, const char *name, const cJSON *number)
{
	if (!number)
		return;
	write_property(writer, name);
	buf_format(&writer->out, "%d", number->valueint);
}

static void write_taken(struct writer *writer, const char *taken)
{
	const cJSON *options = json_get(writer->command, "options");
	bool is_right = json_is(writer->command, "verb", "rightClick");

	if (!is_right && !json_get(options, "timeout") &&
	    !(text_has_word(taken, "with") && has_option(writer->command, "with hold")))
		return;
	write_comma(writer);
	write_code(writer, "{");
	write_text_property(writer, "button", is_right ? "right" : NULL);
	if (text_has_word(taken, "with") && json_string(options, "with"))
		write_modifiers(writer, json_text(options, "with"));
	write_number_property(writer, "delay", json_get(options, "hold"));
	write_number_property(writer, "timeout", json_get(options, "timeout"));
	write_code(writer, " }");
}

static void write_values(struct writer *writer)
{
	const cJSON *args = json_get(writer->command, "args");
	const cJSON *to = json_get(json_get(writer->command, "options"), "to");
	bool are_paths = json_is(writer->command, "verb", "upload");

	if (to)
		write_locator(writer, to);
	else if (cJSON_GetArraySize(args) > 1)
		write_list(writer, args, are_paths);
	else if (are_paths)
		write_path(writer, json_first(args)->valuestring);
	else if (json_first(args))
		write_value(writer, json_first(args)->valuestring, NULL);
}

bool write_action(struct writer *writer)
{
	const struct action *action = action_of(writer->command);
	const cJSON *target = json_get(writer->command, "target");
	bool is_keyboard = !target && json_is(writer->command, "verb", "press");

	if (!action)
		return false;
	write_announcement(writer, is_keyboard ? "" : action->taken);
	write_code(writer, "await ");
	if (target)
		write_locator(writer, target);
	else
		write_page(writer);
	buf_format(&writer->out, "%s.%s(", is_keyboard ? ".keyboard" : "", action->method);
	write_values(writer);
	if (!is_keyboard)
		write_taken(writer, action->taken);
	write_code(writer, ")");
	return true;
}

bool write_sleep(struct writer *writer)
{
	if (!json_is(writer->command, "verb", "sleep"))
		return false;
	write_code(writer, "await ");
	write_page(writer);
	buf_format(&writer->out, ".waitForTimeout(%d)",
		   json_int(json_get(writer->command, "options"), "ms", 0));
	return true;
}

static void write_handler(struct writer *writer, const cJSON *options)
{
	if (json_bool(options, "fail")) {
		write_code(writer, "(route) => route.abort()");
		return;
	}
	write_code(writer, "(route) => route.fulfill({");
	write_number_property(writer, "status", json_get(options, "status"));
	if (json_string(options, "json")) {
		write_text_property(writer, "contentType", "application/json");
		write_property(writer, "body");
		write_value(writer, json_text(options, "json"), "json");
	}
	write_code(writer, " })");
}

/* A handler would read a variable when the request comes, and a mock reads it at once. */
static bool is_plain_mock(const cJSON *command)
{
	return json_is(command, "verb", "mock") &&
	       !has_option(command, "body file header delay optional") &&
	       !template_has_variable(json_text(json_get(command, "options"), "json"));
}

bool write_route(struct writer *writer)
{
	const cJSON *method = json_first(json_get(writer->command, "args"));
	const cJSON *options = json_get(writer->command, "options");

	if (!is_plain_mock(writer->command) ||
	    !text_has_word("GET HEAD POST PUT PATCH DELETE OPTIONS ANY", method->valuestring))
		return false;
	bool is_any = text_equals(method->valuestring, "ANY");
	write_code(writer, "await ");
	write_page(writer);
	write_code(writer, ".route(");
	write_value(writer, method->next->valuestring, NULL);
	write_comma(writer);
	if (!is_any) {
		write_import(writer, "on");
		buf_format(&writer->out, "(\"%s\", ", method->valuestring);
	}
	write_handler(writer, options);
	write_code(writer, is_any ? "" : ")");
	if (json_get(options, "times"))
		buf_format(&writer->out, ", { times: %d }", json_int(options, "times", 0));
	write_code(writer, ")");
	return true;
}
