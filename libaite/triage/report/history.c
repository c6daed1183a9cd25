#include "triage/report/history.h"

#include "core/results/store.h"
#include "core/stream/status.h"

enum {
	HISTORY_LENGTH = 20
};

static bool has_run(const cJSON *runs, const char *run)
{
	JSON_EACH (entry, runs) {
		if (json_is(entry, "run", run))
			return true;
	}
	return false;
}

int history_add(const char *results, cJSON *result, struct error *err)
{
	/* A result with `recent` has been reported before, here or on another machine. */
	if (status_is(result, STATUS_SKIPPED) || json_get(result, "recent"))
		return 0;
	AUTO_FREE char *path = store_path(results, ".history", result);
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *history = NULL;

	if (lock < 0 || store_load(path, &history, err) < 0)
		return -1;
	if (!history)
		history = cJSON_CreateObject();
	if (!has_run(json_get(history, "runs"), json_string(result, "run")))
		json_append(history, "runs",
			    json_build("{run:%s, status:%s}", json_text(result, "run"),
				       json_text(result, "status")));
	cJSON *runs = json_get(history, "runs");
	while (cJSON_GetArraySize(runs) > HISTORY_LENGTH)
		cJSON_DeleteItemFromArray(runs, 0);
	JSON_EACH (entry, runs)
		json_append(result, "recent", cJSON_CreateString(json_text(entry, "status")));
	return store_save(path, history, err);
}

static int count_status(const cJSON *result, const char *status)
{
	int count = 0;

	JSON_EACH (item, json_get(result, "recent"))
		count += text_equals(cJSON_GetStringValue(item), status);
	return count;
}

char *history_sentence(const cJSON *result)
{
	int runs = cJSON_GetArraySize(json_get(result, "recent"));
	int passed = count_status(result, "passed");
	int flaky = count_status(result, "flaky");

	if (runs < 2)
		return NULL;
	if (flaky)
		return xformat("passed %d of its last %d runs, %d only on a retry", passed + flaky,
			       runs, flaky);
	return xformat("passed %d of its last %d runs", passed, runs);
}

bool history_is_clean(const cJSON *result)
{
	return count_status(result, "passed") == cJSON_GetArraySize(json_get(result, "recent"));
}
