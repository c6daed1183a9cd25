/* Checks as Playwright's `expect`, and captures as its readings. */
#include "language/export/writer.h"

enum {
	MAX_COUNT_DIGITS = 9
};

static const char *state_matcher(const char *state)
{
	static const char *const matchers[][2] = {
		{"checked", "toBeChecked"},   {"enabled", "toBeEnabled"},
		{"disabled", "toBeDisabled"}, {"focused", "toBeFocused"},
		{"empty", "toBeEmpty"},       {"in-view", "toBeInViewport"},
	};

	for (size_t i = 0; i < COUNT_OF(matchers); i++) {
		if (text_equals(state, matchers[i][0]))
			return matchers[i][1];
	}
	return NULL;
}

static bool is_plain_count(const char *count)
{
	size_t digits = strspn(count, "0123456789");

	return digits && digits <= MAX_COUNT_DIGITS && !count[digits] &&
	       (*count != '0' || digits == 1);
}

static const char *condition_matcher(const cJSON *target, const cJSON *condition)
{
	int qualifiers = cJSON_GetArraySize(condition) - 2; /* beside `op` and `value` */
	bool equals = json_is(condition, "op", "equals");

	if (equals && qualifiers == 1 && json_get(condition, "attr"))
		return "toHaveAttribute";
	if (equals && qualifiers == 1 && json_get(condition, "style"))
		return "toHaveCSS";
	if (qualifiers)
		return NULL;
	if (equals)
		return is_field(target) ? "toHaveValue" : "toHaveText";
	if (json_is(condition, "op", "contains"))
		return is_field(target) ? NULL : "toContainText";
	if (json_is(condition, "op", "count"))
		return is_plain_count(json_text(condition, "value")) ? "toHaveCount" : NULL;
	return json_is(condition, "op", "is") ? state_matcher(json_text(condition, "value")) : NULL;
}

static const char *page_matcher(const cJSON *subject)
{
	if (!json_get(subject, "value") || json_bool(subject, "partial"))
		return NULL;
	if (json_is(subject, "kind", "url"))
		return "toHaveURL";
	return json_is(subject, "kind", "title") ? "toHaveTitle" : NULL;
}

/* NULL for several conditions, which must hold at one moment, and for what Playwright lacks. */
static const char *matcher_of(const cJSON *command)
{
	const cJSON *target = json_get(command, "target");
	const cJSON *condition = json_first(json_get(command, "conditions"));
	bool gone = json_bool(json_get(command, "options"), "gone");

	if (!target)
		return condition || gone ? NULL : page_matcher(json_get(command, "subject"));
	if (!condition)
		return gone ? "toBeHidden" : "toBeVisible";
	return condition->next ? NULL : condition_matcher(target, condition);
}

static bool has_only_options(const cJSON *command, const char *names)
{
	JSON_EACH (option, json_get(command, "options")) {
		if (!text_has_word(names, option->string))
			return false;
	}
	return true;
}

static void write_expected(struct writer *writer, const char *matcher)
{
	const cJSON *condition = json_first(json_get(writer->command, "conditions"));
	const cJSON *holder = condition ? condition : json_get(writer->command, "subject");
	const char *name = json_string(condition, json_get(condition, "attr") ? "attr" : "style");

	if (name) {
		write_value(writer, name, NULL);
		write_comma(writer);
	}
	if (text_equals(matcher, "toHaveCount"))
		write_code(writer, json_text(condition, "value"));
	else if (!text_starts(matcher, "toBe"))
		write_value(writer, json_text(holder, "value"), NULL);
}

/* `wait` is never looked at again, and an `expect` may be. */
static bool write_wait(struct writer *writer, const char *matcher)
{
	const cJSON *target = json_get(writer->command, "target");

	if (!text_equals(matcher, "toBeVisible"))
		return false;
	write_code(writer, "await ");
	write_locator(writer, target);
	write_code(writer, json_get(target, "index") ? ".waitFor(" : ".first().waitFor(");
	write_options(writer, "", "");
	write_code(writer, ")");
	return true;
}

bool write_expectation(struct writer *writer)
{
	const cJSON *command = writer->command;
	const cJSON *target = json_get(command, "target");
	const char *matcher = matcher_of(command);
	bool is_not = json_is(command, "verb", "verifyNot");

	if (!text_has_word("verify verifyNot wait", json_text(command, "verb")) || !matcher ||
	    !has_only_options(command, "timeout gone waive"))
		return false;
	if (json_is(command, "verb", "wait") && !json_bool(json_get(command, "options"), "gone"))
		return write_wait(writer, matcher);
	write_code(writer, "await ");
	write_import(writer, "expect");
	write_code(writer, "(");
	if (target)
		write_locator(writer, target);
	else
		write_page(writer);
	if (text_equals(matcher, "toBeVisible") && !is_not && !json_get(target, "index"))
		write_code(writer, ".first()");
	buf_format(&writer->out, ")%s.%s(", is_not ? ".not" : "", matcher);
	write_expected(writer, matcher);
	write_options(writer, "", "");
	write_code(writer, ")");
	return true;
}

bool write_reading(struct writer *writer)
{
	const cJSON *target = json_get(writer->command, "target");

	if (!json_is(writer->command, "verb", "capture") || !target ||
	    !has_only_options(writer->command, "timeout secret waive"))
		return false;
	write_code(writer, "await ");
	write_locator(writer, target);
	write_code(writer, is_field(target) ? ".inputValue(" : ".innerText(");
	write_options(writer, "", "");
	write_code(writer, ")");
	return true;
}
