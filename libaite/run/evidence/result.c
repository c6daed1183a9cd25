#include "run/evidence/result.h"

#include <inttypes.h>

#include "browser/engine.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "language/script/masking.h"
#include "repair/lock/run_values.h"
#include "run/evidence/inventory.h"
#include "run/evidence/moments.h"
#include "run/suite/repeat.h"

enum {
	LONGEST_TEXT = 2000,
	LONGEST_PAGE_TEXT = 80000,
};

/* Words of aite's own, and paths: a password that happens to be "pass" must not change them. */
static const char structural_keys[] = "type run dir id file status reason verb code kind shot path "
				      "runid started commit project method engine role tag moments";

/* FNV-1a of the path below the project's root, and the name. Each engine has its own history. */
static char *test_id(const struct stage *stage, const cJSON *test)
{
	AUTO_FREE char *path = realpath(json_text(test, "file"), NULL);
	const char *root = json_text(stage->run, "root");
	const char *below = !path ? json_text(test, "file")
				  : path + (text_starts(path, root) ? strlen(root) : 0);
	AUTO_FREE char *key =
		xformat("%s\n%s%s", below, json_text(test, "name"),
			engine_is_primary(stage->settings) ? "" : engine_name(stage->settings));

	return xformat("%016" PRIx64, hash_text(key));
}

static cJSON *skipped_step(const cJSON *step)
{
	cJSON *entry = json_build(
		"{name:%s, line:%j, finally:%j, status:'skipped', ms:0, commands:[]}",
		json_text(step, "name"), json_get(step, "line"), json_get(step, "finally"));

	JSON_EACH (command, json_get(step, "commands"))
		json_append(
			entry, "commands",
			json_build("{line:%j, file:%j, source:%s, verb:%s, status:'skipped', ms:0,"
				   " retries:0}",
				   json_get(command, "line"), json_get(command, "file"),
				   json_text(command, "source"), json_text(command, "verb")));
	return entry;
}

cJSON *result_begin(const struct stage *stage, const cJSON *test)
{
	static const char *const from_run[] = {"run", "dir", "project", "commit"};
	static const char *const from_test[] = {"file", "line", "name", "covers", "tags", "each"};
	const char *base_url = settings_text(stage->settings, SETTING_BASE_URL);
	cJSON *result = record_new("result");
	AUTO_FREE char *id = test_id(stage, test);
	AUTO_FREE char *repeat = repeat_command(stage->settings, test, &stage->secrets);
	AUTO_FREE char *started = clock_timestamp();
	AUTO_FREE char *runid = run_values_new_id();
	AUTO_JSON cJSON *own = json_build(
		"{id:%s, status:'error', ms:0, attempts:1, repairs:0, started:%s, "
		"runid:%s, repeat:%s,"
		" base_url:%s, steps:[]}",
		id, started, runid, repeat, base_url ? base_url : json_string(test, "base"));

	for (size_t i = 0; i < COUNT_OF(from_run); i++)
		json_set(result, from_run[i], json_copy(json_get(stage->run, from_run[i])));
	for (size_t i = 0; i < COUNT_OF(from_test); i++)
		json_set(result, from_test[i], json_copy(json_get(test, from_test[i])));
	json_merge(result, own);
	json_set_string(result, "engine", engine_name(stage->settings));
	JSON_EACH (step, json_get(test, "steps"))
		json_append(result, "steps", skipped_step(step));
	return result;
}

cJSON *result_skipped(const struct stage *stage, const cJSON *test, const char *why)
{
	cJSON *result = result_begin(stage, test);

	status_set(result, STATUS_SKIPPED);
	json_set_string(result, "skip", why);
	return result;
}

cJSON *result_unrun(const struct stage *stage, const cJSON *test, const struct error *err)
{
	cJSON *result = result_begin(stage, test);
	bool is_script = err->exit == EXIT_INVALID;

	json_set(
		result, "failure",
		json_build(
			"{step:1, line:%j, source:'', verb:'start', reason:%s, message:%s, code:%s,"
			" exit:%d}",
			json_get(test, "line"),
			reason_word(is_script ? REASON_NONE : REASON_CRASHED), err->text,
			is_script ? "E008" : "E010", (int)err->exit));
	return result;
}

/* Masking comes first: a secret that has been cut can no longer be recognised. */
static void seal(const struct mask *mask, cJSON *value, size_t longest, const char *own_keys)
{
	if (cJSON_IsString(value)) {
		AUTO_FREE char *masked = mask_script(mask, value->valuestring);

		free(value->valuestring);
		value->valuestring = text_shorten(masked, longest);
	}
	/* Under these, a key such as "id" or "path" holds a page's text. */
	if (text_equals(value->string, "captured"))
		own_keys = "";
	else if (text_equals(value->string, "learned"))
		own_keys = "kind method inputs role tag";
	JSON_EACH (child, cJSON_IsArray(value) || cJSON_IsObject(value) ? value : NULL) {
		const char *key = child->string;
		bool is_long = key && text_has_word("page start_page captured replies", key);

		if (!text_has_word(own_keys, key))
			seal(mask, child, is_long ? LONGEST_PAGE_TEXT : longest, own_keys);
	}
}

void result_mask(const struct mask *mask, cJSON *part)
{
	seal(mask, part, LONGEST_PAGE_TEXT, structural_keys);
}

static void add_effects(const struct execution *x)
{
	JSON_EACH (step, json_get(x->result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_get(command, "action"))
				json_set(command, "effects",
					 journal_effects(&x->journal,
							 json_int(command, "action", 0)));
			json_set(command, "action", NULL);
		}
	}
}

/* A step's name is the user's own wording. */
static void name_steps(const struct execution *x)
{
	const cJSON *step = json_first(json_get(x->test, "steps"));

	JSON_EACH (report, json_get(x->result, "steps")) {
		AUTO_FREE char *masked = mask_prose(&x->mask, json_text(step, "name"));
		AUTO_FREE char *name = text_shorten(masked, LONGEST_TEXT);

		json_set_string(report, "name", name);
		step = step->next;
	}
}

void result_finish(struct execution *x)
{
	cJSON *evidence = json_build("{requests:[], console:[], errors:[]}");
	bool could_not_run = json_get(x->failure, "code") != NULL;

	JSON_EACH (list, x->journal.entries) {
		if (json_get(evidence, list->string))
			json_set(evidence, list->string, json_copy(list));
	}
	add_effects(x);
	inventory_finish(x);
	moments_finish(x);
	json_set(x->result, "evidence", evidence);
	status_set(x->result, could_not_run ? STATUS_ERROR
			      : x->failure  ? STATUS_FAILED
					    : STATUS_PASSED);
	json_set(x->result, "failure", json_copy(x->failure));
	seal(&x->mask, x->result, LONGEST_TEXT, structural_keys);
	/* The lock and `--name` know a test by its name as the script has it. */
	AUTO_FREE char *repeat = repeat_command(x->settings, x->test, &x->mask);
	json_set_string(x->result, "repeat", repeat);
	name_steps(x);
	json_set_string(x->result, "name", json_text(x->test, "name"));
	json_set(x->result, "each", json_copy(json_get(x->test, "each")));
}
