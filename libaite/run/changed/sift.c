#include "run/changed/sift.h"

#include <fnmatch.h>

#include "core/base/file.h"
#include "core/base/text_set.h"
#include "core/results/code.h"
#include "core/results/failed.h"
#include "run/changed/edits.h"

enum {
	MOST_REMARKS = 5
};

enum edit_role {
	ROLE_UNKNOWN,
	ROLE_EXPLAINED, /* a script's own file, or one that the settings speak for */
	ROLE_CODE,      /* some test's pages have loaded it */
};

/* What the tests have shown of an edited file. */
struct finding {
	enum edit_role role;
	struct candidate *loader; /* a test that loads it; one that runs, if there is such */
};

struct candidate {
	cJSON *test;
	bool runs;
	char *unmapped; /* a script of its pages that any file may be in */
};

struct sifting {
	const struct settings *settings;
	struct edits edits;
	struct finding *findings; /* one for each edit */
	cJSON *failed;
	void *current; /* "DIGEST PATH" of the files that have been found to be as recorded */
	cJSON *remarks;
};

static struct finding *finding_of(const struct sifting *sifting, const struct edit *edit)
{
	return &sifting->findings[edit - sifting->edits.all];
}

static void explain(const struct sifting *sifting, const struct edit *edit)
{
	if (finding_of(sifting, edit)->role == ROLE_UNKNOWN)
		finding_of(sifting, edit)->role = ROLE_EXPLAINED;
}

static PRINTF_LIKE(2, 3) void remark(struct sifting *sifting, const char *format, ...)
{
	AUTO_BUF struct buf sentence = {0};
	va_list args;

	va_start(args, format);
	buf_vformat(&sentence, format, args);
	va_end(args);
	if (cJSON_GetArraySize(sifting->remarks) < MOST_REMARKS &&
	    !json_list_has(sifting->remarks, sentence.data))
		cJSON_AddItemToArray(sifting->remarks, cJSON_CreateString(sentence.data));
}

static bool own_file_changed(const struct sifting *sifting, const char *path)
{
	const struct edit *edit = path ? edits_find_named(&sifting->edits, path) : NULL;

	if (edit)
		explain(sifting, edit);
	return edit;
}

static bool picture_changed(const struct sifting *sifting, const char *folder, const char *name)
{
	AUTO_FREE char *path = path_join(folder, name);
	int stem = (int)(strlen(path) - (text_ends(path, ".png") ? strlen(".png") : 0));
	AUTO_FREE char *plain = xformat("%.*s.png", stem, path);
	AUTO_FREE char *of_firefox = xformat("%.*s.firefox.png", stem, path);

	return own_file_changed(sifting, plain) + own_file_changed(sifting, of_firefox);
}

static bool commands_changed(const struct sifting *sifting, const cJSON *test,
			     const cJSON *commands)
{
	bool changed = false;

	JSON_EACH (command, commands) {
		const char *file = json_string(json_get(command, "file") ? command : test, "file");
		const cJSON *subject = json_get(command, "subject");
		const char *argument = cJSON_GetStringValue(json_first(json_get(command, "args")));
		AUTO_FREE char *folder = path_folder(file ? file : "");
		AUTO_FREE char *fragment = json_is(command, "verb", "run") && argument
						   ? path_join(folder, argument)
						   : NULL;

		changed |= own_file_changed(sifting, json_string(command, "file"));
		changed |= own_file_changed(sifting, fragment);
		if (json_is(subject, "kind", "picture"))
			changed |= picture_changed(sifting, folder, json_text(subject, "value"));
	}
	return changed;
}

static bool script_changed(const struct sifting *sifting, const cJSON *test)
{
	AUTO_FREE char *lock = xformat("%s.lock.json", json_text(test, "file"));
	bool changed = json_is(test, "file", "-");

	changed |= own_file_changed(sifting, json_string(test, "file"));
	changed |= own_file_changed(sifting, lock);
	changed |= own_file_changed(sifting, json_string(json_get(test, "each"), "file"));
	changed |= commands_changed(sifting, test, json_get(test, "setup"));
	JSON_EACH (step, json_get(test, "steps"))
		changed |= commands_changed(sifting, test, json_get(step, "commands"));
	return changed;
}

/* A `request` is not the page's, so only the script shows its address. */
static bool reaches(const cJSON *test, const cJSON *record, const char *part)
{
	JSON_EACH (address, json_get(record, "addresses")) {
		if (cJSON_IsString(address) && strstr(address->valuestring, part))
			return true;
	}
	AUTO_FREE char *script = json_print(test);
	return !json_get(record, "addresses") || strstr(script, part);
}

static bool reaches_any(const cJSON *test, const cJSON *record, const char *parts)
{
	AUTO_FREE char *copy = xstrdup(parts);

	for (char *rest = copy, *part; (part = strsep(&rest, " "));) {
		if (*part && reaches(test, record, part))
			return true;
	}
	return false;
}

/* Leaves in `rules` those of --affects that an edited file meets. */
static void apply_rules(const struct sifting *sifting, cJSON *rules)
{
	AUTO_FREE char *results = path_relative(sifting->edits.root,
						settings_text(sifting->settings, SETTING_RESULTS));
	AUTO_FREE char *under_results = xformat("%s/", results);

	for (size_t i = 0; i < sifting->edits.count; i++) {
		const struct edit *edit = &sifting->edits.all[i];

		if (text_starts(edit->path, under_results) || text_ends(edit->path, ".aite") ||
		    text_ends(edit->path, ".aite.lock.json"))
			explain(sifting, edit);
		JSON_EACH (rule, settings_get(sifting->settings, SETTING_AFFECTS)) {
			if (fnmatch(rule->string, edit->path, 0) != 0)
				continue;
			explain(sifting, edit);
			json_set_string(rules, rule->string, rule->valuestring);
		}
	}
}

static bool is_idle(const cJSON *spans, struct lines lines)
{
	JSON_EACH (span, spans) {
		if (cJSON_GetNumberValue(cJSON_GetArrayItem(span, 0)) < lines.first &&
		    lines.last < cJSON_GetNumberValue(cJSON_GetArrayItem(span, 1)))
			return true;
	}
	return false;
}

static uint64_t recorded_digest(const cJSON *file)
{
	return strtoull(json_text(file, "digest"), NULL, 16);
}

/* The record may be from before the edit or after it. */
static bool is_touched(const struct edit *edit, const cJSON *file)
{
	bool is_from_before = recorded_digest(file) == edit->digest_before;

	for (size_t i = 0; i < edit->hunk_count; i++) {
		const struct hunk *hunk = &edit->hunks[i];

		if (!is_idle(json_get(file, "idle"), is_from_before ? hunk->before : hunk->after))
			return true;
	}
	return false;
}

static bool is_current(struct sifting *sifting, const cJSON *file, const struct edit *edit)
{
	uint64_t digest = recorded_digest(file);

	if (edit)
		return digest && (digest == edit->digest_before || digest == edit->digest_after);
	AUTO_FREE char *key = xformat("%s %s", json_text(file, "digest"), file->string);
	if (text_set_has(&sifting->current, key))
		return true;
	AUTO_FREE char *text = code_read_file(sifting->edits.root, file->string);
	return text && code_digest(text) == digest && text_set_add(&sifting->current, key);
}

/* A file that is not as recorded may have sent the test down other ways. */
static bool code_changed(struct sifting *sifting, const cJSON *record)
{
	bool changed = false;

	JSON_EACH (file, json_get(record, "files")) {
		struct edit *edit = edits_find(&sifting->edits, file->string);

		if (edit)
			edit_read(&sifting->edits, edit);
		if (is_current(sifting, file, edit)) {
			changed |= edit && is_touched(edit, file);
			continue;
		}
		remark(sifting, "tests run whose record is of another version of %s", file->string);
		return true;
	}
	JSON_EACH (path, json_get(record, "doubtful"))
		changed |= cJSON_IsString(path) && edits_find(&sifting->edits, path->valuestring);
	return changed;
}

static void note_loads(struct sifting *sifting, struct candidate *candidate, const cJSON *record)
{
	JSON_EACH (file, json_get(record, "files")) {
		const struct edit *edit = edits_find(&sifting->edits, file->string);
		struct finding *finding = edit ? finding_of(sifting, edit) : NULL;

		if (finding && (!finding->loader || candidate->runs))
			*finding = (struct finding){ROLE_CODE, candidate};
	}
}

static void examine(struct sifting *sifting, struct candidate *candidate, const cJSON *rules)
{
	const cJSON *test = candidate->test;
	AUTO_JSON cJSON *record = NULL;
	struct error damaged = {0};

	if (code_load(settings_text(sifting->settings, SETTING_RESULTS), test, &record, &damaged) <
	    0)
		remark(sifting, "%s", damaged.text);
	candidate->runs = script_changed(sifting, test);
	if (json_get(test, "skip"))
		return;
	AUTO_FREE char *digest = code_test_digest(test);
	bool has_record = json_get(record, "files") && json_is(record, "script", digest);
	if (!has_record && !candidate->runs)
		remark(sifting, "tests run that have no record; --code-coverage makes one");
	candidate->runs |=
		!has_record || failed_has(sifting->failed, test) || code_changed(sifting, record);
	JSON_EACH (rule, candidate->runs ? NULL : rules)
		candidate->runs |= reaches_any(test, record, rule->valuestring);
	replace_string(&candidate->unmapped,
		       cJSON_GetStringValue(json_first(json_get(record, "unmapped"))));
	note_loads(sifting, candidate, record);
}

/* Even an edit in code that nothing runs can keep its file from loading, so one test tries that. */
static void widen(struct sifting *sifting, struct candidate *candidates, int count)
{
	bool has_code = false;
	bool has_unknown = false;

	for (size_t i = 0; i < sifting->edits.count; i++) {
		const struct finding *finding = &sifting->findings[i];

		has_code |= finding->role == ROLE_CODE;
		has_unknown |= finding->role == ROLE_UNKNOWN;
		if (finding->loader)
			finding->loader->runs = true;
		if (finding->role == ROLE_UNKNOWN)
			remark(sifting, "all tests run, since no record shows what %s touches",
			       sifting->edits.all[i].path);
	}
	for (int i = 0; i < count; i++) {
		struct candidate *candidate = &candidates[i];

		candidate->runs |= has_unknown;
		if (candidate->runs || !has_code || !candidate->unmapped)
			continue;
		candidate->runs = true;
		remark(sifting, "tests run that load %s, which has no source map",
		       candidate->unmapped);
	}
}

static int sift(struct sifting *sifting, cJSON *tests)
{
	AUTO_FREE struct candidate *candidates =
		xcalloc(cJSON_GetArraySize(tests) + 1, sizeof(*candidates));
	AUTO_JSON cJSON *rules = cJSON_CreateObject();
	AUTO_FREE char *reason = xformat("not run: no change since %s touches it",
					 settings_text(sifting->settings, SETTING_CHANGED));
	int count = 0;
	int left_out = 0;

	apply_rules(sifting, rules);
	JSON_EACH (test, tests) {
		candidates[count].test = test;
		examine(sifting, &candidates[count++], rules);
	}
	widen(sifting, candidates, count);
	for (int i = 0; i < count; i++) {
		free(candidates[i].unmapped);
		if (candidates[i].runs || json_get(candidates[i].test, "skip"))
			continue;
		json_set_string(candidates[i].test, "skip", reason);
		left_out++;
	}
	return left_out;
}

int sift_tests(const struct settings *settings, cJSON *tests, cJSON *remarks, struct error *err)
{
	const char *results = settings_text(settings, SETTING_RESULTS);
	AUTO_FREE char *shelf = path_join(results, ".code");
	struct sifting sifting = {settings, .remarks = remarks};
	int outcome = edits_open(&sifting.edits, settings_text(settings, SETTING_CHANGED), err);

	/* With no records all tests run, whichever have failed. */
	if (outcome == 0 && folder_exists(shelf) && !(sifting.failed = failed_load(results, err)))
		outcome = -1;
	sifting.findings = xcalloc(sifting.edits.count + 1, sizeof(*sifting.findings));
	if (outcome == 0)
		outcome = sift(&sifting, tests);
	free(sifting.findings);
	cJSON_Delete(sifting.failed);
	text_set_release(&sifting.current);
	edits_release(&sifting.edits);
	return outcome < 0 ? error_prefix(err, "--changed") : outcome;
}
