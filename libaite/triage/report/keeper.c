#include "triage/report/keeper.h"

#include <time.h>

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "core/results/runs.h"
#include "core/results/store.h"
#include "triage/report/formats.h"
#include "triage/report/history.h"
#include "triage/verdict/verdict.h"

static int claim_new_folder(struct keeper *keeper, struct error *err)
{
	char stamp[32];
	struct tm utc;
	time_t now = time(NULL);
	int claimed = 0;

	keeper->is_merge = true;
	strftime(stamp, sizeof(stamp), "%Y%m%d-%H%M%S", gmtime_r(&now, &utc));
	while (claimed == 0) {
		AUTO_FREE char *unique = text_random(4);
		AUTO_FREE char *name = xformat(MERGED_PREFIX "%s-%s", stamp, unique);
		AUTO_FREE char *folder = path_join(keeper->results, name);

		claimed = report_claim(keeper->report, folder, err);
	}
	return claimed;
}

/* A folder that a record names is used if it is there, but is only ever made under --results. */
static int claim_folder(struct keeper *keeper, const cJSON *record, struct error *err)
{
	const char *named = json_text(record, "dir");
	AUTO_FREE char *name = path_safe_name(path_name(named));
	AUTO_FREE char *under_results = path_join(keeper->results, name);
	int claimed = 0;

	if (*named && !keeper->is_merge)
		claimed = report_claim(keeper->report, folder_exists(named) ? named : under_results,
				       err);
	return claimed ? claimed : claim_new_folder(keeper, err);
}

static int begin(struct keeper *keeper, const cJSON *record, struct error *err)
{
	AUTO_JSON cJSON *waiting = json_steal(&keeper->waiting);

	if (claim_folder(keeper, record, err) < 0)
		return -1;
	JSON_EACH (earlier, waiting) {
		if (report_store(keeper->report, earlier, err) < 0)
			return -1;
	}
	return 0;
}

/* A history that cannot be kept costs the reader a pass rate, not the run. */
static int settle_result(struct keeper *keeper, cJSON *result, struct error *err)
{
	const char *folder = keeper->report->folder;
	AUTO_FREE char *results = path_folder(folder);
	struct error no_history;

	if (history_add(results, result, &no_history) < 0) {
		AUTO_FREE char *note = xformat("no pass rate is kept: %s", no_history.text);

		json_append(result, "notes", cJSON_CreateString(note));
	}
	/* In a run of version 1, a verdict may lie only beside the records. */
	if (keeper->moved_to && !json_get(result, "verdict"))
		json_set(result, "verdict", verdict_stored(keeper->moved_to, result));
	if (json_is(result, "dir", folder))
		return 0;
	return pictures_gather(result, folder, keeper->moved_to, keeper->results, err);
}

static int keep(struct keeper *keeper, cJSON *record, struct error *err)
{
	bool is_result = record_is(record, "result");

	if (!keeper->report->folder && !is_result && !record_is(record, "run")) {
		if (!keeper->waiting)
			keeper->waiting = cJSON_CreateArray();
		cJSON_AddItemToArray(keeper->waiting, json_copy(record));
		return 0;
	}
	if (!keeper->report->folder && begin(keeper, record, err) < 0)
		return -1;
	if (is_result && settle_result(keeper, record, err) < 0)
		return -1;
	return report_store(keeper->report, record, err);
}

void keeper_add(struct keeper *keeper, cJSON *record)
{
	if (!keeper->failed && !record_is(record, "test"))
		keeper->failed = keep(keeper, record, &keeper->failure) < 0;
}

int keeper_finish(struct keeper *keeper, struct error *err)
{
	json_free_indirect(&keeper->waiting);
	if (keeper->failed) {
		*err = keeper->failure;
		return -1;
	}
	if (!keeper->report->folder)
		return 0;
	return formats_write(keeper->report, err) < 0 ? -1 : 1;
}
