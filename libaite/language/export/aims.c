/* Subjects and conditions as TypeScript values. */
#include "language/export/writer.h"
#include "language/script/template.h"

static void write_match(struct writer *writer, const cJSON *subject)
{
	if (!json_get(subject, "value"))
		return;
	write_code(writer, "{");
	write_text_property(writer, json_bool(subject, "partial") ? "contains" : "is",
			    json_text(subject, "value"));
	write_code(writer, " }");
}

static void write_subject(struct writer *writer, const cJSON *subject)
{
	const char *kind = json_text(subject, "kind");
	const char *value = json_text(subject, "value");
	const cJSON *options = json_get(writer->command, "options");

	if (text_equals(kind, "looks"))
		writer_refuse(writer, "cannot export 'looks:': it needs a vision model");
	if (text_equals(kind, "accessible"))
		writer_refuse(writer, "cannot export 'accessible': Playwright has no such check");
	write_import(writer, "the");
	buf_format(&writer->out, ".%s(", text_equals(kind, "var") ? "value" : kind);
	if (text_equals(kind, "var"))
		write_variable(writer, value, false);
	else if (text_equals(kind, "file"))
		write_path(writer, value);
	else if (text_has_word("json sql", kind))
		write_value(writer, value, kind);
	else if (text_has_word("cookie storage sent", kind))
		write_value(writer, value, NULL);
	else
		write_match(writer, subject);
	if (text_equals(kind, "sql")) {
		write_comma(writer);
		write_path(writer, json_text(options, "db"));
	}
	if (text_equals(kind, "sent") && json_string(options, "json")) {
		write_comma(writer);
		write_value(writer, json_text(options, "json"), "json");
	}
	write_code(writer, ")");
}

void write_aim(struct writer *writer)
{
	if (json_get(writer->command, "target"))
		write_locator(writer, json_get(writer->command, "target"));
	else if (json_get(writer->command, "subject"))
		write_subject(writer, json_get(writer->command, "subject"));
	else
		write_code(writer, "null");
}

void write_tab(struct writer *writer, const cJSON *subject)
{
	if (!json_get(subject, "value")) {
		write_string(&writer->out, json_text(subject, "kind"));
		return;
	}
	write_code(writer, "{");
	write_property(writer, json_text(subject, "kind"));
	write_match(writer, subject);
	write_code(writer, " }");
}

/* Whether JavaScript reads the PCRE pattern the same way, once flow-support has translated it. */
static bool is_portable(const char *pattern)
{
	static const char *const shared[] = {"(?:", "(?=", "(?!", "(?<=", "(?<!"};
	static const char *const foreign[] = {"(*", "[:", "[]", "[^]", "*+",
					      "++", "?+", "}+", "{,"};
	bool portable = true;

	for (const char *at = pattern + (text_starts(pattern, "(?i)") ? 4 : 0); *at; at++) {
		bool known = !text_starts(at, "(?");

		if (*at == '\\' && at[1]) {
			portable &= !strchr("aceghiklmopquvxyzABCEFGHIJKLMNOPQRTUVXYZ0", *++at);
			continue;
		}
		for (size_t i = 0; i < COUNT_OF(shared); i++)
			known |= text_starts(at, shared[i]);
		for (size_t i = 0; i < COUNT_OF(foreign); i++)
			known &= !text_starts(at, foreign[i]);
		portable &= known;
	}
	return portable;
}

void write_pattern_property(struct writer *writer, const char *name, const char *template)
{
	if (template && template_has_variable(template))
		writer_refuse(writer, "cannot export a regular expression with a variable in it");
	else if (template && !is_portable(template))
		writer_refuse(writer, "cannot export this regular expression: JavaScript does not "
				      "read it as PCRE does");
	write_text_property(writer, name, template);
}

void write_condition(struct writer *writer, const cJSON *condition)
{
	write_code(writer, "{");
	write_text_property(writer, "attr", json_string(condition, "attr"));
	write_text_property(writer, "style", json_string(condition, "style"));
	write_pattern_property(writer, "pattern", json_string(condition, "pattern"));
	write_text_property(writer, "number", json_string(condition, "number"));
	if (json_string(condition, "from")) {
		write_property(writer, "from");
		write_variable(writer, json_text(condition, "from"), false);
	}
	if (json_is(condition, "op", "matches"))
		write_pattern_property(writer, "matches", json_text(condition, "value"));
	else
		write_text_property(writer, json_text(condition, "op"),
				    json_text(condition, "value"));
	write_code(writer, " }");
}
