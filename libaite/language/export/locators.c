/* Targets as Playwright's locators. */
#include <ctype.h>

#include "language/export/writer.h"
#include "language/script/grammar.h"

static bool same_key(const cJSON *a, const cJSON *b)
{
	return json_same_field(a, b, "by") && json_same_field(a, b, "partial");
}

/* Forms of one kind share a property, as an array. */
static void write_form(struct writer *writer, const cJSON *forms, const cJSON *form)
{
	AUTO_FREE char *key = xformat("%s%s", json_text(form, "by"),
				      json_bool(form, "partial") ? "Contains" : "");
	int count = 0;

	JSON_EACH (other, forms) {
		if (same_key(form, other) && count++ == 0 && other != form)
			return;
	}
	write_property(writer, key);
	write_code(writer, count > 1 ? "[" : "");
	JSON_EACH (other, forms) {
		if (!same_key(form, other))
			continue;
		write_code(writer, other == form ? "" : ", ");
		write_value(writer, json_text(other, "value"), NULL);
	}
	write_code(writer, count > 1 ? "]" : "");
}

/* As a query for flow.locator. */
static void write_target(struct writer *writer, const cJSON *target)
{
	const cJSON *within = json_get(target, "within");

	write_code(writer, "{");
	JSON_EACH (form, json_get(target, "forms"))
		write_form(writer, json_get(target, "forms"), form);
	write_text_property(writer, "within", json_string(within, "text"));
	if (json_get(within, "target")) {
		write_property(writer, "within");
		write_target(writer, json_get(within, "target"));
	}
	if (json_get(target, "index"))
		write_property(writer, "index");
	if (json_string(target, "index")) {
		write_code(writer, "Number(");
		write_value(writer, json_text(target, "index"), NULL);
		write_code(writer, ")");
	} else if (json_get(target, "index")) {
		buf_format(&writer->out, "%d", json_int(target, "index", 0));
	}
	write_code(writer, " }");
}

static const cJSON *form_by(const cJSON *target, const char *by)
{
	JSON_EACH (form, json_get(target, "forms")) {
		if (json_is(form, "by", by))
			return form;
	}
	return NULL;
}

/* Playwright reads "word=" as the name of a selector engine, which a variable could supply. */
static bool may_name_engine(const char *css)
{
	while (isalpha((unsigned char)*css))
		css++;
	return *css == '=' || *css == '{';
}

static bool has_finder(const cJSON *form)
{
	const char *value = json_text(form, "value");

	if (json_is(form, "by", "role"))
		return text_has_word(grammar_roles, value) &&
		       !text_has_word("comment image mark sectionfooter sectionheader suggestion",
				      value);
	if (json_is(form, "by", "css"))
		return !may_name_engine(value);
	return !json_is(form, "by", "name");
}

/* The form that `filter({ hasText })` stands for, or NULL. */
static const cJSON *filter_of(const cJSON *target)
{
	const cJSON *text = form_by(target, "text");
	bool is_alone = cJSON_GetArraySize(json_get(target, "forms")) == 1;

	return json_bool(text, "partial") && !is_alone ? text : NULL;
}

/* The form that picks the getBy… call; NULL if one call and a filter cannot say them all. */
static const cJSON *leading_form(const cJSON *target)
{
	const cJSON *name = form_by(target, "role") ? form_by(target, "name") : NULL;
	const cJSON *leading = NULL;

	JSON_EACH (form, json_get(target, "forms")) {
		if (form == name || form == filter_of(target))
			continue;
		if (leading || !has_finder(form))
			return NULL;
		leading = form;
	}
	return filter_of(target) && json_is(leading, "by", "text") ? NULL : leading;
}

static void write_role(struct writer *writer, const cJSON *role, const cJSON *name)
{
	write_code(writer, ".getByRole(");
	write_string(&writer->out, json_text(role, "value"));
	if (name) {
		write_code(writer, ", { name: ");
		write_value(writer, json_text(name, "value"), NULL);
		write_code(writer, json_bool(name, "partial") ? " }" : ", exact: true }");
	}
	write_code(writer, ")");
}

static void write_finder(struct writer *writer, const cJSON *form)
{
	const char *by = json_text(form, "by");
	bool has_words = text_has_word("text label placeholder", by);
	AUTO_FREE char *value =
		xformat("%s%s", text_equals(by, "xpath") ? "xpath=" : "", json_text(form, "value"));

	if (has_words)
		buf_format(&writer->out, ".getBy%c%s(", toupper(*by), by + 1);
	else
		write_code(writer, text_equals(by, "testid") ? ".getByTestId(" : ".locator(");
	write_value(writer, value, NULL);
	write_code(writer, has_words && !json_bool(form, "partial") ? ", { exact: true })" : ")");
}

static void write_scope(struct writer *writer, const cJSON *within)
{
	if (json_get(within, "target")) {
		write_locator(writer, json_get(within, "target"));
	} else if (json_string(within, "text")) {
		write_code(writer, "flow.within(");
		write_value(writer, json_text(within, "text"), NULL);
		write_code(writer, ")");
	} else {
		write_page(writer);
	}
}

static void write_index(struct writer *writer, int index)
{
	if (index > 1)
		buf_format(&writer->out, ".nth(%d)", index - 1);
	else if (index)
		write_code(writer, index > 0 ? ".first()" : ".last()");
}

void write_locator(struct writer *writer, const cJSON *target)
{
	const cJSON *form = leading_form(target);

	if (!form || json_string(target, "index") || json_int(target, "index", 0) < -1) {
		write_code(writer, "flow.locator(");
		write_target(writer, target);
		write_code(writer, ")");
		return;
	}
	write_scope(writer, json_get(target, "within"));
	if (json_is(form, "by", "role"))
		write_role(writer, form, form_by(target, "name"));
	else
		write_finder(writer, form);
	if (filter_of(target)) {
		write_code(writer, ".filter({ hasText: ");
		write_value(writer, json_text(filter_of(target), "value"), NULL);
		write_code(writer, " })");
	}
	write_index(writer, json_int(target, "index", 0));
}

bool is_field(const cJSON *target)
{
	return form_by(target, "label") || form_by(target, "placeholder") ||
	       text_has_word("textbox searchbox spinbutton combobox slider",
			     json_text(form_by(target, "role"), "value"));
}

void write_page(struct writer *writer)
{
	writer->uses_page = true;
	write_code(writer, "page");
}
