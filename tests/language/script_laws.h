/* What must hold of every script that parses. The property test and the fuzzer both use it. */
#pragma once

#include "language/guard/guard.h"
#include "language/script/format.h"
#include "language/script/print.h"
#include "language/script/script.h"

/* Every fragment is the same one line, so no input reaches the disk. */
static int load_fixed_fragment(const char *path, struct buf *out, void *arg, struct error *err)
{
	(void)path;
	(void)arg;
	(void)err;
	buf_add_text(out, "back\n");
	return 0;
}

/* Conditions all hold or not, whatever their order, so they are compared as a set. */
static cJSON *as_set(const cJSON *conditions)
{
	cJSON *set = conditions ? cJSON_CreateObject() : NULL;

	JSON_EACH (condition, conditions) {
		AUTO_FREE char *text = json_print(condition);

		json_set_bool(set, text, true);
	}
	return set;
}

static void forget_spelling(cJSON *value)
{
	if (cJSON_IsObject(value)) {
		json_set(value, "source", NULL);
		json_set(value, "line", NULL);
		if (cJSON_IsArray(json_get(value, "conditions")))
			json_set(value, "conditions", as_set(json_get(value, "conditions")));
	}
	JSON_EACH (child, value)
		forget_spelling(child);
}

/* NULL when the script has errors. */
static cJSON *tests_of(const char *text)
{
	AUTO_SCRIPT struct script script = {.load = load_fixed_fragment};

	return script_parse(&script, "-", text, strlen(text)) < 0 ? NULL
								  : json_steal(&script.tests);
}

static bool means_the_same(const cJSON *tests, const char *text)
{
	AUTO_JSON cJSON *wanted = json_copy(tests);
	AUTO_JSON cJSON *found = tests_of(text);

	forget_spelling(wanted);
	forget_spelling(found);
	return cJSON_Compare(wanted, found, true);
}

static char *print_all(const cJSON *tests)
{
	struct buf out = {0};

	JSON_EACH (test, tests) {
		AUTO_FREE char *text = script_print_test(test);

		buf_add_text(&out, text);
	}
	return buf_detach(&out);
}

/* The law that `text`, which parses to `tests`, breaks; NULL when it keeps them all. */
static const char *broken_law(const char *text, const cJSON *tests)
{
	AUTO_FREE char *printed = print_all(tests);
	AUTO_FREE char *formatted = script_format(text);
	AUTO_FREE char *formatted_twice = script_format(formatted);
	AUTO_JSON cJSON *objections = cJSON_CreateArray();

	if (!means_the_same(tests, printed))
		return "printing changes the meaning";
	if (!means_the_same(tests, formatted))
		return "formatting changes the meaning";
	if (!text_equals(formatted, formatted_twice))
		return "formatting twice differs from once";
	if (guard_compare(tests, tests, objections) != 0)
		return "the guard objects to no change";
	return NULL;
}
