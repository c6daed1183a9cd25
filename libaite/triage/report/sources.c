#include "triage/report/sources.h"

#include "core/base/file.h"
#include "core/results/runs.h"
#include "core/results/store.h"

enum {
	/* As in SHARD/results/RUN, below the folder that holds downloaded artifacts. */
	MAX_DEPTH = 3
};

/* Returns how many runs it found. */
static int add_runs(cJSON *found, const char *folder, int depth)
{
	AUTO_FREE char *records = path_join(folder, RUN_RECORDS);
	int count = 0;

	if (file_exists(records)) {
		json_append(found,
			    text_starts(path_name(folder), MERGED_PREFIX) ? "merges" : "runs",
			    cJSON_CreateString(records));
		return 1;
	}
	AUTO_JSON cJSON *entries = depth < MAX_DEPTH ? store_list(folder, "") : NULL;
	JSON_EACH (entry, entries)
		count += add_runs(found, entry->valuestring, depth + 1);
	return count;
}

cJSON *sources_find(char *const *names, struct error *err)
{
	AUTO_JSON cJSON *found = cJSON_CreateObject();

	for (; *names; names++) {
		AUTO_FREE char *name =
			xstrndup(*names, strlen(*names) - (text_ends(*names, "/") && (*names)[1]));

		if (!folder_exists(name)) {
			json_append(
				found, "runs",
				cJSON_CreateString(text_equals(name, "-") ? "/dev/stdin" : name));
		} else if (add_runs(found, name, 0) == 0) {
			error_set(err, EXIT_INVALID, "'%s' holds no run: it has no " RUN_RECORDS,
				  name);
			return NULL;
		}
	}
	return json_copy(json_get(found, json_get(found, "runs") ? "runs" : "merges"));
}
