/* A script's errors, for people. */
#include "language/script/script.h"

static char *headline(const cJSON *error)
{
	return xformat("%s:%d:%d: %s %s", json_text(error, "file"), json_int(error, "line", 1),
		       json_int(error, "column", 1), json_text(error, "code"),
		       json_text(error, "message"));
}

char *script_error_text(const cJSON *error)
{
	AUTO_FREE char *first = headline(error);
	AUTO_FREE char *printable = text_printable(first);
	const char *excerpt = json_string(error, "excerpt");
	const char *hint = json_string(error, "hint");

	return xformat("%s%s%s%s%s\n", printable, excerpt ? "\n" : "", excerpt ? excerpt : "",
		       hint ? " " : "", hint ? hint : "");
}

int script_first_error(const struct script *script, struct error *err)
{
	static const char *const codes[] = {"E001", "E002", "E003", "E004", "E006", "E007"};
	const cJSON *error = json_first(script->errors);
	AUTO_FREE char *first = headline(error);
	const char *hint = json_string(error, "hint");

	error_set(err, EXIT_INVALID, "%s%s%s", first, hint ? "; " : "", hint ? hint : "");
	for (size_t i = 0; i < COUNT_OF(codes); i++) {
		if (json_is(error, "code", codes[i]))
			err->code = codes[i];
	}
	return -1;
}

void script_print_errors(const struct script *script, FILE *out)
{
	JSON_EACH (error, script->errors) {
		AUTO_FREE char *text = script_error_text(error);

		fputs(text, out);
	}
}
