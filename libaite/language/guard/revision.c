/* The guard over a repository: its scripts, and the files around them that can weaken them. */
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/settings/config.h"
#include "language/guard/guard.h"
#include "language/guard/moves.h"
#include "language/guard/objection.h"
#include "language/guard/tree.h"
#include "language/lock/lock.h"
#include "language/script/script.h"

struct survey {
	struct tree *old;
	struct tree *new;
	cJSON *old_tests; /* arrays by folder: a test moved out of its folder leaves its suite */
	cJSON *new_tests;
	cJSON *sound;  /* the old scripts that parse */
	cJSON *called; /* the programs that they call */
	cJSON *relied; /* the pictures and mocked answers that they name, by their absolute paths */
	cJSON *objections;
	int count;
};

static bool is_script(const char *path)
{
	const char *dot = strrchr(path, '.');

	return dot && strcasecmp(dot, ".aite") == 0 && *path_name(path) != '.';
}

static cJSON *read_json(struct tree *tree, const char *path)
{
	AUTO_BUF struct buf content = {0};
	struct error err;

	if (tree_read(path, &content, tree, &err) < 0 || encoding_to_utf8(&content, &err) < 0)
		return NULL;
	return json_parse(buf_text(&content), content.length, &err);
}

static void rely_on(cJSON *relied, const char *folder, const char *file, const char *what)
{
	AUTO_FREE char *joined = path_join(folder, file);
	AUTO_FREE char *path = path_normal(joined);

	json_set_string(relied, path, what);
}

static void note_relied(const cJSON *test, const cJSON *command, cJSON *relied)
{
	const cJSON *subject = json_get(command, "subject");
	const char *picture =
		json_is(subject, "kind", "picture") ? json_text(subject, "value") : NULL;
	const char *name = picture ? picture : json_string(json_get(command, "options"), "file");

	if (!name)
		return;
	AUTO_FREE char *folder =
		path_folder(json_text(json_get(command, "file") ? command : test, "file"));
	if (!picture) {
		rely_on(relied, folder, name, "a mock's answer");
		return;
	}
	static const char *const endings[] = {".png", ".firefox.png"};
	int stem = (int)(strlen(name) - (text_ends(name, ".png") ? strlen(".png") : 0));
	for (size_t i = 0; i < COUNT_OF(endings); i++) {
		AUTO_FREE char *file = xformat("%.*s%s", stem, name, endings[i]);

		rely_on(relied, folder, file, "a picture that a script compares with");
	}
}

static void note_needs(const cJSON *test, struct survey *survey)
{
	AUTO_MOVES struct moves moves = moves_of(test);

	for (int i = 0; i < moves.count; i++) {
		const cJSON *name = json_first(json_get(moves.items[i].command, "args"));

		if (text_equals(moves.items[i].verb, "call"))
			json_set_bool(survey->called, name->valuestring, true);
		note_relied(test, moves.items[i].command, survey->relied);
	}
}

static void read_old_script(struct survey *survey, const char *path)
{
	AUTO_SCRIPT struct script script = {tree_read, .arg = survey->old, .allow_unnamed = true};
	AUTO_FREE char *folder = path_folder(path);

	if (script_parse_file(&script, path) < 0)
		return;
	json_set_bool(survey->sound, path, true);
	JSON_EACH (test, script.tests) {
		json_append(survey->old_tests, folder, json_copy(test));
		note_needs(test, survey);
		survey->count++;
	}
}

static void review_gates(const cJSON *test, const cJSON *old_lock, const cJSON *new_lock,
			 cJSON *objections)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			const cJSON *was = lock_effects(old_lock, test, command);
			const cJSON *is = lock_effects(new_lock, test, command);

			if (json_first(was) && !json_first(is))
				objection_add(objections, test, command,
					      "the lock lost the effects of `%s`, which turns its "
					      "gate off",
					      json_text(command, "source"));
		}
	}
}

static int read_new_script(struct survey *survey, const char *path, struct error *err)
{
	AUTO_SCRIPT struct script script = {tree_read, .arg = survey->new, .allow_unnamed = true};
	AUTO_FREE char *folder = path_folder(path);
	AUTO_FREE char *lock = lock_path(path);

	if (script_parse_file(&script, path) < 0) {
		bool broke = json_get(survey->sound, path) && !script.is_fragment;

		return broke ? script_first_error(&script, err) : 0;
	}
	AUTO_JSON cJSON *old_lock =
		json_list_has(survey->old->paths, lock) ? read_json(survey->old, lock) : NULL;
	AUTO_JSON cJSON *new_lock = old_lock ? read_json(survey->new, lock) : NULL;
	JSON_EACH (test, script.tests) {
		json_append(survey->new_tests, folder, json_copy(test));
		if (old_lock)
			review_gates(test, old_lock, new_lock, survey->objections);
	}
	return 0;
}

static void review_bytes(const struct survey *survey, const char *path, const char *what)
{
	AUTO_JSON cJSON *place = json_build("{file:%s}", path);
	AUTO_BUF struct buf was = {0};
	AUTO_BUF struct buf is = {0};
	struct error err;

	if (tree_read(path, &was, survey->old, &err) < 0 ||
	    tree_read(path, &is, survey->new, &err) < 0 || was.length != is.length ||
	    memcmp(buf_text(&was), buf_text(&is), was.length) != 0)
		objection_add(survey->objections, NULL, place, "%s was changed", what);
}

static const cJSON *config_value(const cJSON *config, const char *name)
{
	JSON_EACH (field, config) {
		if (field->string && config_same_key(field->string, name))
			return field;
	}
	return NULL;
}

static void review_config(const struct survey *survey, const char *path)
{
	static const char *const deciding[] = {
		"base-url", "checks",    "fail-on",      "freeze",    "load-timeout",
		"no-lock",  "reset-cmd", "retries",      "shard",     "strict",
		"tag",      "var",       "ignore-write", "own-write", "scripts",
		"serve",    "proxy",     "header",       "horizon",   "background"};
	AUTO_JSON cJSON *place = json_build("{file:%s}", path);
	AUTO_JSON cJSON *old = read_json(survey->old, path);
	AUTO_JSON cJSON *new = read_json(survey->new, path);

	for (size_t i = 0; i < COUNT_OF(deciding); i++) {
		const cJSON *was = config_value(old, deciding[i]);
		const cJSON *is = config_value(new, deciding[i]);
		bool tightened = text_has_word("strict freeze", deciding[i]) && cJSON_IsTrue(is);

		if ((was || is) && !tightened && !cJSON_Compare(was, is, true))
			objection_add(survey->objections, NULL, place,
				      "'%s' was changed, and it decides what passes", deciding[i]);
	}
}

static bool is_config(const char *path)
{
	return text_equals(path_name(path), "aite.config.json");
}

static int survey_trees(struct survey *survey, struct error *err)
{
	JSON_EACH (path, survey->old->paths) {
		if (is_script(path->valuestring))
			read_old_script(survey, path->valuestring);
	}
	JSON_EACH (path, survey->new->paths) {
		const char *name = path->valuestring;

		if (is_script(name) && read_new_script(survey, name, err) < 0)
			return -1;
		if (survey->count && is_config(name) && !json_list_has(survey->old->paths, name))
			review_config(survey, name);
	}
	JSON_EACH (path, survey->old->paths) {
		if (is_config(path->valuestring))
			review_config(survey, path->valuestring);
		if (json_get(survey->called, path_name(path->valuestring)))
			review_bytes(survey, path->valuestring,
				     "a program that a script calls as a check");
		AUTO_FREE char *whole = path_normal(path->valuestring);
		if (json_get(survey->relied, whole))
			review_bytes(survey, path->valuestring, json_text(survey->relied, whole));
	}
	JSON_EACH (tests, survey->old_tests)
		guard_compare(tests, json_get(survey->new_tests, tests->string),
			      survey->objections);
	return survey->count;
}

int guard_compare_revisions(const char *range, cJSON *objections, struct error *err)
{
	AUTO_TREE struct tree old = {0};
	AUTO_TREE struct tree new = {0};
	AUTO_JSON cJSON *old_tests = cJSON_CreateObject();
	AUTO_JSON cJSON *new_tests = cJSON_CreateObject();
	AUTO_JSON cJSON *sound = cJSON_CreateObject();
	AUTO_JSON cJSON *called = cJSON_CreateObject();
	AUTO_JSON cJSON *relied = cJSON_CreateObject();
	struct survey survey = {&old,   &new,   old_tests,  new_tests, sound,
				called, relied, objections, 0};

	if (tree_open_range(range, &old, &new, err) < 0)
		return -1;
	return survey_trees(&survey, err);
}
