#include "repair/lock/backlog.h"

#include "core/base/file.h"
#include "language/lock/lock.h"
#include "language/script/script.h"
#include "repair/lock/merge.h"

static void learn(cJSON *lock, const void *entry)
{
	AUTO_SCRIPT struct script script = {0};
	bool has_rows = false;

	JSON_EACH (result, json_get(entry, "waiting")) {
		lock_merge(lock, result, json_get(result, "steps"));
		has_rows |= test_row_key(result) != NULL;
	}
	/* A test that was renamed or removed leaves. A script with errors says nothing of that. */
	if ((has_rows || cJSON_GetArraySize(json_get(lock, "tests")) > 1) &&
	    script_parse_file(&script, ((const cJSON *)entry)->string) == 0)
		lock_keep_only(lock, script.tests);
}

static int write_waiting(cJSON *entry, struct error *err)
{
	if (!json_get(entry, "waiting") || !file_exists(entry->string))
		return 0;
	int outcome = lock_update(entry->string, learn, entry, err);
	json_set(entry, "waiting", NULL);
	return outcome;
}

static cJSON *entry_of(struct backlog *backlog, const char *script)
{
	if (!backlog->scripts)
		backlog->scripts = cJSON_CreateObject();
	cJSON *entry = json_get(backlog->scripts, script);
	return entry ? entry : cJSON_AddObjectToObject(backlog->scripts, script);
}

int backlog_add(struct backlog *backlog, const cJSON *result, struct error *err)
{
	const cJSON *learned = json_get(result, "learned");
	const char *script = json_text(result, "file");

	if (!learned || text_equals(script, "-") || !file_exists(script))
		return 0;
	if (json_int(learned, "version", 0) != LOCK_VERSION ||
	    !lock_steps_are_sound(json_get(learned, "steps")))
		return error_set(err, EXIT_INVALID,
				 "what %s learned is damaged, or from another version of aite",
				 script);
	cJSON *entry = entry_of(backlog, script);
	int count = json_int(entry, "count", 0) + 1;
	json_set_number(entry, "count", count);
	json_append(entry, "waiting",
		    json_build("{name:%j, each:%j, steps:%j}", json_get(result, "name"),
			       json_get(result, "each"), json_get(learned, "steps")));
	return (count & (count - 1)) == 0 ? write_waiting(entry, err) : 0;
}

int backlog_write_next(struct backlog *backlog, struct error *err)
{
	AUTO_JSON cJSON *entry = cJSON_DetachItemFromArray(backlog->scripts, 0);

	if (!entry) {
		json_free_indirect(&backlog->scripts);
		return 0;
	}
	return write_waiting(entry, err) < 0 ? -1 : 1;
}
