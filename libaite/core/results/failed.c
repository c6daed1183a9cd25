#include "core/results/failed.h"

#include <inttypes.h>

#include "core/base/file.h"
#include "core/results/runs.h"
#include "core/results/store.h"
#include "core/results/times.h"
#include "core/stream/status.h"

static const char FILE_NAME[] = ".failed.json";

static char *key_of(const cJSON *record)
{
	return xformat("%016" PRIx64, times_key(record));
}

void outcomes_note(struct outcomes *outcomes, const cJSON *result)
{
	cJSON **list = audit_counts_as_failed(result) ? &outcomes->failed : &outcomes->passed;
	AUTO_FREE char *key = key_of(result);

	if (status_is(result, STATUS_SKIPPED))
		return;
	if (!*list)
		*list = cJSON_CreateObject();
	cJSON_AddStringToObject(*list, key, json_text(result, "started"));
}

/* An old run may be reported again, and its passes undo no failure that came after them. */
static void apply(const struct outcomes *outcomes, cJSON *failed)
{
	JSON_EACH (pass, outcomes->passed) {
		if (strcmp(pass->valuestring, json_text(failed, pass->string)) >= 0)
			json_set(failed, pass->string, NULL);
	}
	JSON_EACH (failure, outcomes->failed) {
		if (strcmp(failure->valuestring, json_text(failed, failure->string)) >= 0)
			json_set_string(failed, failure->string, failure->valuestring);
	}
}

static int note_record(cJSON *record, void *outcomes, struct error *err)
{
	(void)err;
	if (record_is(record, "result"))
		outcomes_note(outcomes, record);
	return 0;
}

/* A results folder from before there was such a file still has its newest runs. */
static cJSON *read_from_runs(const char *results)
{
	AUTO_JSON cJSON *folders = runs_list(results);
	cJSON *failed = cJSON_CreateObject();

	for (int i = cJSON_GetArraySize(folders) - 1; i >= 0; i--) {
		struct outcomes outcomes = {0};
		struct error broken_off;

		runs_each_record(cJSON_GetArrayItem(folders, i)->valuestring, note_record,
				 &outcomes, &broken_off);
		apply(&outcomes, failed);
		outcomes_release(&outcomes);
	}
	return failed;
}

static cJSON *read_failed(const char *results, const char *path, struct error *err)
{
	AUTO_JSON cJSON *stored = NULL;

	if (store_load(path, &stored, err) < 0)
		return NULL;
	if (!stored)
		return read_from_runs(results);
	if (cJSON_IsObject(json_get(stored, "tests")))
		return cJSON_DetachItemFromObjectCaseSensitive(stored, "tests");
	error_set(err, EXIT_INVALID, "%s is damaged: it lists no tests", path);
	return NULL;
}

int outcomes_save(const struct outcomes *outcomes, const char *results, struct error *err)
{
	if (!outcomes->passed && !outcomes->failed)
		return 0;
	AUTO_FREE char *path = path_join(results, FILE_NAME);
	AUTO_CLOSE int lock = store_lock(path, err);
	cJSON *failed = lock < 0 ? NULL : read_failed(results, path, err);

	if (!failed)
		return -1;
	apply(outcomes, failed);
	AUTO_JSON cJSON *stored = json_build("{tests:%J}", failed);
	return store_save(path, stored, err);
}

void outcomes_release(struct outcomes *outcomes)
{
	json_free_indirect(&outcomes->passed);
	json_free_indirect(&outcomes->failed);
}

cJSON *failed_load(const char *results, struct error *err)
{
	AUTO_FREE char *path = path_join(results, FILE_NAME);
	AUTO_FREE char *any = file_exists(path) ? xstrdup(path) : runs_find(results, NULL, err);

	return any ? read_failed(results, path, err) : NULL;
}

bool failed_has(const cJSON *failed, const cJSON *test)
{
	AUTO_FREE char *key = key_of(test);

	return json_get(failed, key) != NULL;
}
