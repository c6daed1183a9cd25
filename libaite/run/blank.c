#include "run/blank.h"

#include <strings.h>

#include "language/script/template.h"
#include "run/failure.h"

/* The template behind the first string that expanding left blank. The trees have one shape. */
static const char *first_blank(const cJSON *written, const cJSON *expanded)
{
	if (!written || !expanded)
		return NULL;
	if (cJSON_IsString(expanded)) {
		AUTO_FREE char *words = text_collapse(expanded->valuestring);

		return !*words && strstr(written->valuestring, "{{") ? written->valuestring : NULL;
	}
	const cJSON *twin = json_first(written);
	JSON_EACH (child, expanded) {
		const char *blank = first_blank(twin, child);

		if (blank)
			return blank;
		twin = twin ? twin->next : NULL;
	}
	return NULL;
}

int fail_on_blanks(struct execution *x)
{
	const char *part = json_get(x->written, "target") ? "target" : "subject";
	const char *blank = first_blank(json_get(x->written, part), json_get(x->command, part));

	if (!blank)
		return 0;
	fail(x, REASON_MISMATCH, "%s is empty, so there is nothing to look for", blank);
	AUTO_FREE char *expected = xformat("some text in %s", blank);
	return fail_wanting(x, expected, "nothing");
}

struct forecast {
	struct execution *x;
	cJSON *given; /* the names that earlier commands will have set */
	bool called;  /* an earlier `call` may set any name */
};

/* A secret may be a variable of the test's own. */
static int check_piece(const char *piece, bool is_variable, void *arg, struct error *err)
{
	const struct forecast *forecast = arg;
	const char *colon = is_variable ? strchr(piece, ':') : NULL;

	if (!colon)
		return 0;
	bool may_be_own = strncasecmp(piece, "env:", strlen("env:")) != 0;
	if (may_be_own && (forecast->called || json_get(forecast->given, colon + 1)))
		return 0;
	AUTO_FREE char *value = variables_get(&forecast->x->variables, piece, err);
	return value ? 0 : -1;
}

static int check_tree(struct forecast *forecast, const cJSON *tree, struct error *err)
{
	if (text_equals(tree->string, "source"))
		return 0;
	if (cJSON_IsString(tree))
		return template_each(tree->valuestring, check_piece, forecast, err);
	JSON_EACH (item, tree) {
		if (check_tree(forecast, item, err) < 0)
			return -1;
	}
	return 0;
}

static void note_given(struct forecast *forecast, const cJSON *command)
{
	const cJSON *name = json_first(json_get(command, "args"));

	forecast->called |= json_is(command, "verb", "call");
	if (text_has_word("set capture", json_text(command, "verb")) && cJSON_IsString(name))
		json_set_bool(forecast->given, name->valuestring, true);
	json_merge(forecast->given, json_get(json_get(command, "options"), "vars"));
}

static int check_commands(struct forecast *forecast, const cJSON *commands, int step)
{
	struct error err = {0};

	JSON_EACH (command, commands) {
		if (check_tree(forecast, command, &err) < 0) {
			forecast->x->written = command;
			forecast->x->step = step;
			return fail_with_error(forecast->x, &err);
		}
		note_given(forecast, command);
	}
	return 0;
}

int fail_on_unset_environment(struct execution *x)
{
	AUTO_JSON cJSON *given = cJSON_CreateObject();
	struct forecast forecast = {.x = x, .given = given};
	int number = 0;

	if (check_commands(&forecast, json_get(x->test, "setup"), 0) < 0)
		return -1;
	JSON_EACH (step, json_get(x->test, "steps")) {
		if (check_commands(&forecast, json_get(step, "commands"), ++number) < 0)
			return -1;
	}
	return 0;
}
