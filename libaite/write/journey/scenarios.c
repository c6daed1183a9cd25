#include "write/journey/scenarios.h"

#include "core/base/text_set.h"
#include "core/settings/program.h"

enum {
	MOST_SCENARIOS = 1000,
	MOST_BYTES = 16 * 1024 * 1024,
};

struct maker {
	cJSON *made;
	int count;
	size_t bytes;        /* of all the sentences so far */
	const cJSON *header; /* these two while a row of examples is filled in */
	const cJSON *row;
};

static bool is_too_much(const struct maker *maker)
{
	return maker->count > MOST_SCENARIOS || maker->bytes > MOST_BYTES;
}

static void replace_mark(struct maker *maker, char **text, const char *column, const char *value)
{
	AUTO_FREE char *mark = xformat("<%s>", column);
	struct buf filled = {0};
	const char *rest = *text;
	size_t length = strlen(mark);

	while (*rest && !is_too_much(maker)) {
		if (*rest != '<' || strncmp(rest, mark, length) != 0) {
			buf_add_char(&filled, *rest++);
			continue;
		}
		buf_add_text(&filled, value);
		maker->bytes += strlen(value);
		rest += length;
	}
	buf_add_text(&filled, rest);
	free(*text);
	*text = buf_detach(&filled);
}

static char *filled_in(struct maker *maker, const char *template)
{
	char *text = xstrdup(template);
	const cJSON *cell = json_first(maker->row);

	maker->bytes += strlen(template);
	for (const cJSON *column = json_first(maker->header); column && cell;
	     column = column->next, cell = cell->next)
		replace_mark(maker, &text, column->valuestring, cell->valuestring);
	return text;
}

static void add_filled(struct maker *maker, struct buf *sentence, const char *template)
{
	AUTO_FREE char *text = filled_in(maker, template);
	AUTO_FREE char *line = text_collapse(text);

	if (*line)
		buf_format(sentence, " %s", line);
}

static void add_data(struct maker *maker, struct buf *sentence, const cJSON *data)
{
	if (cJSON_IsString(data))
		add_filled(maker, sentence, data->valuestring);
	JSON_EACH (row, data) {
		buf_add_text(sentence, " |");
		JSON_EACH (cell, row) {
			add_filled(maker, sentence, cell->valuestring);
			buf_add_text(sentence, " |");
		}
	}
}

/* A sentence names a step of the script, so it is one line, with the step's table or doc string. */
static cJSON *sentence_of(struct maker *maker, const cJSON *step)
{
	AUTO_FREE char *text = filled_in(maker, json_text(step, "text"));
	AUTO_BUF struct buf sentence = {0};

	for (char *at = text; (at = strchr(at, '\n'));)
		*at = ' ';
	buf_format(&sentence, "%s%s", json_text(step, "keyword"), text);
	JSON_EACH (data, json_get(step, "data"))
		add_data(maker, &sentence, data);
	return cJSON_CreateString(sentence.data);
}

/* "*" says nothing of its step, which must never make a check a mere precondition. */
static const char *role_of(const cJSON *step, const char *before)
{
	if (json_is(step, "type", "and"))
		return before;
	if (json_is(step, "type", "any"))
		return text_equals(before, "expects") ? before : "does";
	if (json_is(step, "type", "given"))
		return "given";
	return json_is(step, "type", "then") ? "expects" : "does";
}

static void add_steps(struct maker *maker, cJSON *test, const cJSON *part)
{
	cJSON *roles = json_get(test, "roles");
	const cJSON *last = cJSON_GetArrayItem(roles, cJSON_GetArraySize(roles) - 1);
	const char *role = last ? last->valuestring : "does";

	JSON_EACH (step, json_get(part, "steps")) {
		role = role_of(step, role);
		json_append(test, "sentences", sentence_of(maker, step));
		json_append(test, "roles", cJSON_CreateString(role));
	}
}

static void add_labels(cJSON *test, const cJSON *part)
{
	JSON_EACH (tag, json_get(part, "tags")) {
		if (!json_list_has(json_get(test, "tags"), tag->valuestring))
			json_append(test, "tags", json_copy(tag));
	}
	JSON_EACH (note, json_get(part, "notes"))
		json_append(test, "notes", json_copy(note));
}

static void add_test(struct maker *maker, const cJSON *shared, const cJSON *scenario,
		     const cJSON *examples)
{
	if (is_too_much(maker))
		return;
	cJSON *test = json_copy(shared);
	AUTO_FREE char *name = filled_in(maker, json_text(scenario, "title"));
	AUTO_FREE char *title = text_collapse(name);

	if (*title)
		json_set_string(test, "title", title);
	add_labels(test, scenario);
	add_labels(test, examples);
	add_steps(maker, test, scenario);
	cJSON_AddItemToArray(maker->made, test);
	maker->count++;
}

static void add_tests(struct maker *maker, const cJSON *shared, const cJSON *scenario)
{
	if (!json_get(scenario, "examples"))
		add_test(maker, shared, scenario, NULL);
	JSON_EACH (examples, json_get(scenario, "examples")) {
		maker->header = json_first(json_get(examples, "rows"));
		for (maker->row = maker->header; maker->row && (maker->row = maker->row->next);)
			add_test(maker, shared, scenario, examples);
	}
}

static void add_scenario(struct maker *maker, const cJSON *shared, const cJSON *scenario)
{
	int before = maker->count;

	if (json_get(scenario, "steps"))
		add_tests(maker, shared, scenario);
	if (maker->count == before && !is_too_much(maker))
		program_say("aite-author", "'%s' makes no test: it has no %s",
			    json_text(scenario, "title"),
			    json_get(scenario, "steps") ? "row of examples" : "steps");
}

/* A feature's or a rule's tags, notes and Background hold for all that is under it. */
static void add_under(struct maker *maker, const cJSON *above, const cJSON *parent)
{
	AUTO_JSON cJSON *shared = json_copy(above);

	if (*json_text(parent, "title"))
		json_set_string(shared, "title", json_text(parent, "title"));
	add_labels(shared, parent);
	add_labels(shared, json_get(parent, "background"));
	add_steps(maker, shared, json_get(parent, "background"));
	JSON_EACH (scenario, json_get(parent, "scenarios"))
		add_scenario(maker, shared, scenario);
	JSON_EACH (rule, json_get(parent, "rules"))
		add_under(maker, shared, rule);
}

static void number_title(cJSON *test, void **taken)
{
	const char *title = json_text(test, "title");

	for (int number = 1;; number++) {
		AUTO_FREE char *numbered =
			xformat("%s%sexample %d", title, *title ? ", " : "", number);

		if (text_set_add(taken, numbered)) {
			json_set_string(test, "title", numbered);
			return;
		}
	}
}

/* Several tests of a script cannot share one name. */
static void tell_apart(cJSON *tests)
{
	void *taken = NULL;
	void *shared = NULL;

	JSON_EACH (test, tests) {
		if (!text_set_add(&taken, json_text(test, "title")))
			text_set_add(&shared, json_text(test, "title"));
	}
	JSON_EACH (test, tests) {
		if (text_set_has(&shared, json_text(test, "title")))
			number_title(test, &taken);
	}
	text_set_release(&taken);
	text_set_release(&shared);
}

cJSON *scenarios_of(const cJSON *feature, struct error *err)
{
	AUTO_JSON cJSON *nothing = json_build("{tags:[], notes:[], sentences:[], roles:[]}");
	AUTO_JSON cJSON *made = cJSON_CreateArray();
	struct maker maker = {.made = made};

	add_under(&maker, nothing, feature);
	if (is_too_much(&maker)) {
		error_set(err, EXIT_INVALID, "it makes over %d tests, or %d MiB of steps",
			  MOST_SCENARIOS, MOST_BYTES >> 20);
		err->code = "E007";
		return NULL;
	}
	tell_apart(made);
	return json_steal(&made);
}
