#include "language/export/unsupported.h"

#include "language/script/grammar.h"

char *unsupported_in_test(const cJSON *test)
{
	const cJSON *surrounding = json_first(json_get(test, "surroundings"));

	if (json_get(test, "each"))
		return xstrdup("each");
	if (json_bool(test, "isolated"))
		return xstrdup("isolated:");
	if (surrounding)
		return xstrdup(surrounding->string);
	JSON_EACH (step, json_get(test, "steps")) {
		if (json_bool(step, "finally"))
			return xstrdup("finally");
	}
	return NULL;
}

static char *unsupported_in_option(const cJSON *option)
{
	if (text_has_word("at by caret remove hold drop", option->string) && !cJSON_IsFalse(option))
		return xformat("%s:", option->string);
	if (text_equals(option->string, "keys") && !text_equals(option->valuestring, "each"))
		return xformat("keys:%s", option->valuestring);
	return json_get(option, "at") ? xstrdup("at:") : NULL;
}

static char *unsupported_in_condition(const cJSON *condition)
{
	const char *value = json_text(condition, "value");

	if (json_get(condition, "style"))
		return xstrdup("style:");
	if (json_is(condition, "op", "are"))
		return xstrdup("are:");
	if ((json_is(condition, "op", "count") && strpbrk(value, "<>")) ||
	    (json_is(condition, "op", "is") && !text_has_word(GRAMMAR_FIRST_STATES, value)))
		return xformat("%s:%s", json_text(condition, "op"), value);
	return NULL;
}

char *unsupported_in_command(const cJSON *command)
{
	const char *verb = json_text(command, "verb");
	const char *kind = json_text(json_get(command, "subject"), "kind");
	char *name = NULL;

	if (text_equals(verb, "store"))
		return xformat("set %s:", kind);
	if (verb_has(verb, TRAIT_ARRANGES))
		return xstrdup(verb);
	if (text_has_word("storage sent picture clipboard accessible", kind))
		return xformat("%s%s", kind,
			       json_get(json_get(command, "subject"), "value") ? ":" : "");
	JSON_EACH (option, json_get(command, "options"))
		name = name ? name : unsupported_in_option(option);
	JSON_EACH (condition, json_get(command, "conditions"))
		name = name ? name : unsupported_in_condition(condition);
	return name;
}
