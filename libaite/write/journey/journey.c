#include "write/journey/journey.h"

#include "core/base/encoding.h"
#include "core/base/file.h"
#include "language/script/print.h"
#include "write/journey/assertions.h"
#include "write/journey/front_matter.h"
#include "write/journey/gherkin.h"
#include "write/journey/scenarios.h"
#include "write/journey/sentences.h"

enum {
	JOURNEY_MAX_BYTES = 128 * 1024,
	JOURNEY_VERSION = 1,
};

struct places {
	const char *path;
	const char *folder; /* the journey's */
	const char *script_folder;
};

static char *read_text(const char *path, struct error *err)
{
	AUTO_BUF struct buf content = {0};
	struct buf text = {0};

	if (file_read(path, JOURNEY_MAX_BYTES, &content, err) < 0)
		return NULL;
	if (encoding_to_utf8(&content, err) < 0) {
		error_prefix(err, "%s", path);
		return NULL;
	}
	for (const char *at = buf_text(&content); *at;) {
		int32_t codepoint = text_next(&at);

		if (codepoint == '\r' && *at == '\n')
			continue;
		if (codepoint == '\r')
			codepoint = '\n';
		/* YAML would take a no-break space for a letter. */
		text_add_codepoint(&text, codepoint == 0xA0 ? ' ' : codepoint);
	}
	return buf_detach(&text);
}

/* A list of strings, or one string that is cut at any of the separators. */
static cJSON *string_list(const cJSON *value, const char *separators, struct error *err)
{
	AUTO_JSON cJSON *list = cJSON_CreateArray();
	AUTO_FREE char *joined = xstrdup(cJSON_IsString(value) ? value->valuestring : "");
	char *rest = joined;

	for (const char *word; (word = strsep(&rest, separators));) {
		if (*word)
			cJSON_AddItemToArray(list, cJSON_CreateString(word));
	}
	JSON_EACH (item, value) {
		if (!cJSON_IsString(item) || cJSON_IsObject(value)) {
			error_set(err, EXIT_INVALID, "%s: wanted a list of words", value->string);
			return NULL;
		}
		cJSON_AddItemToArray(list, json_copy(item));
	}
	return json_steal(&list);
}

static int read_labels(const cJSON *front, cJSON *journey, struct error *err)
{
	static const char *const keys[] = {"id", "title", "start", "session", "skip"};
	cJSON *tags = string_list(json_get(front, "tags"), ", ", err);

	if (!tags)
		return -1;
	json_set(journey, "tags", tags);
	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		const cJSON *value = json_get(front, keys[i]);

		if (cJSON_IsString(value) && *value->valuestring)
			json_set(journey, keys[i], json_copy(value));
		else if (cJSON_IsArray(value) || cJSON_IsObject(value))
			return error_set(err, EXIT_INVALID, "%s: wanted one value", keys[i]);
	}
	AUTO_FREE char *skip = text_fold(json_text(journey, "skip"));
	if (text_has_word("false no off", skip))
		json_set(journey, "skip", NULL);
	else if (text_has_word("true yes on", skip))
		json_set_string(journey, "skip", "the journey is marked skip");
	return 0;
}

static int add_fixture(const char *name, const struct places *places, cJSON *journey,
		       struct error *err)
{
	AUTO_FREE char *here = path_join(places->folder, name);
	AUTO_FREE char *path = path_relative(places->script_folder, here);

	if (!file_exists(here))
		return error_set(err, EXIT_INVALID, "the fixture '%s' does not exist", here);
	if (!text_ends(name, ".aite")) {
		json_append(journey, "files", cJSON_CreateString(path));
		return 0;
	}
	AUTO_FREE char *title = xformat("set up: %s", path_name(name));
	AUTO_FREE char *quoted = script_quote_template(path);
	AUTO_FREE char *line = xformat("run %s", quoted);
	json_append(journey, "steps", json_build("{name:%s, lines:[%s]}", title, line));
	return 0;
}

static int read_preconditions(const cJSON *given, const struct places *places, cJSON *journey,
			      struct error *err)
{
	const char *state = json_string(given, "server_state");

	if (cJSON_IsString(given) || cJSON_IsArray(given))
		given = NULL;
	if (front_matter_check_keys(given, "server_state fixtures", err) < 0)
		return error_prefix(err, "preconditions");
	if (json_get(given, "server_state") && !text_has_word("fresh any", state))
		return error_set(err, EXIT_INVALID, "server_state: wanted fresh or any");
	json_set_bool(journey, "fresh", text_equals(state, "fresh"));
	AUTO_JSON cJSON *fixtures = string_list(json_get(given, "fixtures"), "", err);
	JSON_EACH (fixture, fixtures) {
		if (add_fixture(fixture->valuestring, places, journey, err) < 0)
			return -1;
	}
	return fixtures ? 0 : -1;
}

/* Preconditions that the front matter gives in words come before the first sentence. */
static int add_givens(const cJSON *given, cJSON *prose, struct error *err)
{
	int place = 0;

	if (!given || cJSON_IsObject(given))
		return 0;
	AUTO_JSON cJSON *sentences = string_list(given, "\n", err);
	JSON_EACH (sentence, sentences) {
		json_insert(json_get(prose, "sentences"), place, json_copy(sentence));
		json_insert(json_get(prose, "roles"), place++, cJSON_CreateString("given"));
	}
	return sentences ? 0 : -1;
}

static int plan_steps(const cJSON *prose, const cJSON *assertions, cJSON *journey,
		      struct error *err)
{
	const cJSON *sentences = json_get(prose, "sentences");
	int count = cJSON_GetArraySize(sentences);
	int number = 0;

	if (count == 0)
		return error_set(err, EXIT_INVALID, "it has no sentence to turn into a step");
	JSON_EACH (assertion, assertions) {
		if (json_number(assertion, "after", 0) > count)
			return error_set(err, EXIT_INVALID, "after: there are only %d sentences",
					 count);
	}
	JSON_EACH (sentence, sentences) {
		const cJSON *role = cJSON_GetArrayItem(json_get(prose, "roles"), number++);

		json_append(journey, "steps",
			    json_build("{name:%j, sentence:%d, role:%j}", sentence, number, role));
		JSON_EACH (assertion, assertions) {
			if (json_int(assertion, "after", count) == number)
				json_append(journey, "steps", json_copy(assertion));
		}
	}
	return 0;
}

static void set_title(cJSON *journey, const cJSON *prose, const char *path)
{
	const char *name = path_name(path);
	AUTO_FREE char *stem = xstrndup(name, strcspn(name, "."));

	if (!json_get(journey, "title"))
		json_set_string(journey, "title",
				json_get(prose, "title") ? json_text(prose, "title") : stem);
}

static void set_wording(cJSON *journey, const cJSON *prose)
{
	AUTO_BUF struct buf wording = {0};

	JSON_EACH (note, json_get(prose, "notes"))
		buf_format(&wording, "%s\n", note->valuestring);
	JSON_EACH (sentence, json_get(prose, "sentences"))
		buf_format(&wording, "%s\n", sentence->valuestring);
	json_set_string(journey, "wording", buf_text(&wording));
}

static int check_front(const cJSON *front, struct error *err)
{
	if (json_get(front, "version") &&
	    strtol(json_text(front, "version"), NULL, 10) != JOURNEY_VERSION)
		return error_set(err, EXIT_INVALID,
				 "this aite reads version %d; a newer one may be needed",
				 JOURNEY_VERSION);
	return front_matter_check_typos(
		front, "version id title tags skip start session preconditions assertions", err);
}

static int fill(cJSON *journey, const cJSON *front, cJSON *prose, const struct places *places,
		struct error *err)
{
	const cJSON *preconditions = json_get(front, "preconditions");

	if (read_labels(front, journey, err) < 0 ||
	    read_preconditions(preconditions, places, journey, err) < 0 ||
	    add_givens(preconditions, prose, err) < 0)
		return -1;
	AUTO_FREE char *from_script = path_relative(places->script_folder, places->folder);
	AUTO_JSON cJSON *assertions =
		assertions_compile(json_get(front, "assertions"), from_script, err);
	JSON_EACH (tag, json_get(prose, "tags"))
		json_append(journey, "tags", json_copy(tag));
	set_title(journey, prose, places->path);
	json_set(journey, "notes", json_copy(json_get(prose, "notes")));
	set_wording(journey, prose);
	return assertions ? plan_steps(prose, assertions, journey, err) : -1;
}

static cJSON *read_feature(const char *text, const char *body, enum gherkin_style style,
			   struct error *err)
{
	int first_line = 1;

	for (const char *at = text; at < body; at++)
		first_line += *at == '\n';
	AUTO_JSON cJSON *feature = gherkin_parse(body, style, first_line, err);
	AUTO_JSON cJSON *scenarios = feature ? scenarios_of(feature, err) : NULL;
	if (scenarios && !json_first(scenarios))
		error_set(err, EXIT_INVALID, "it has no scenario with steps");
	return json_first(scenarios) ? json_steal(&scenarios) : NULL;
}

static cJSON *read_journeys(const char *text, const struct places *places, struct error *err)
{
	const char *body;
	AUTO_JSON cJSON *front = front_matter_read(text, &body, err);
	AUTO_JSON cJSON *journeys = cJSON_CreateArray();

	if (!front || check_front(front, err) < 0)
		return NULL;
	enum gherkin_style style = gherkin_style_of(places->path, body);
	AUTO_JSON cJSON *scenarios =
		style ? read_feature(text, body, style, err)
		      : json_build("[%J]", sentences_read(body, json_first(front) != NULL));
	if (!scenarios)
		return NULL;
	/* Several tests cannot share one name. */
	if (cJSON_GetArraySize(scenarios) > 1)
		json_set(front, "title", NULL);
	JSON_EACH (prose, scenarios) {
		cJSON *journey = json_build("{text:%s, files:[], steps:[]}", text);

		cJSON_AddItemToArray(journeys, journey);
		if (fill(journey, front, prose, places, err) < 0)
			return NULL;
	}
	return json_steal(&journeys);
}

cJSON *journeys_read(const char *path, const char *script_folder, struct error *err)
{
	AUTO_FREE char *text = read_text(path, err);
	AUTO_FREE char *folder = path_folder(path);

	if (!text)
		return NULL;
	cJSON *journeys = read_journeys(text, &(struct places){path, folder, script_folder}, err);
	if (!journeys)
		error_prefix(err, "%s", path);
	return journeys;
}
