#include "triage/confirm/decide.h"

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "core/results/runs.h"
#include "core/results/store.h"
#include "triage/confirm/actions.h"
#include "triage/report/formats.h"
#include "triage/verdict/repair_request.h"
#include "triage/verdict/verdict.h"

int hearing_open(struct hearing *hearing, const struct settings *settings, struct error *err)
{
	*hearing =
		(struct hearing){settings, REPORT_INIT, settings_text(settings, SETTING_RESULTS)};
	if (settings->operand_count > 1)
		return error_set(err, EXIT_INVALID, "name one run; `aite report` merges several");
	AUTO_FREE char *folder = runs_find(hearing->results, settings->operands[0], err);
	if (!folder)
		return -1;
	return report_open(&hearing->report, folder, err);
}

void hearing_release(struct hearing *hearing)
{
	report_release(&hearing->report);
}

static bool is_named(const cJSON *result, const char *test)
{
	AUTO_FREE char *key = result_key(result);

	return !test || text_equals(key, test) || json_is(result, "name", test) ||
	       json_is(result, "file", test);
}

cJSON *hearing_find(const struct hearing *hearing, const char *test, struct error *err)
{
	const struct report *report = &hearing->report;
	AUTO_JSON cJSON *found = NULL;
	AUTO_BUF struct buf choices = {0};
	int count = 0;

	for (size_t i = 0; i < report->entry_count; i++) {
		if (report->entries[i].outcome > OUTCOME_FLAKY)
			continue;
		AUTO_JSON cJSON *result = report_result(report, i);
		AUTO_FREE char *key = result_key(result);
		if (!is_named(result, test))
			continue;
		buf_format(&choices, "%s%s (%s)", count++ ? ", " : "", key,
			   json_text(result, "name"));
		if (!found)
			found = json_steal(&result);
		if (text_equals(key, test))
			break;
	}
	if (count == 1)
		return json_steal(&found);
	if (count > 1)
		error_set(err, EXIT_INVALID, "choose one failure with --test: %s", choices.data);
	else if (test)
		error_set(err, EXIT_INVALID, "'%s' names no failure in %s", test, report->folder);
	else
		error_set(err, EXIT_INVALID, "nothing failed in %s", report->folder);
	return NULL;
}

static int request_repair(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
			  struct error *err)
{
	AUTO_FREE char *path = repair_request_write(hearing->results, result, err);

	if (!path)
		return -1;
	json_set_string(verdict, "request", path);
	json_set_string(verdict, "outcome", "A repair is requested: `aite repair` takes it up.");
	return 0;
}

static int carry_out(const struct hearing *hearing, cJSON *result, cJSON *verdict,
		     struct error *err)
{
	const char *folder = hearing->report.folder;

	if (!json_is(result, "dir", folder) &&
	    pictures_gather(result, folder, folder, hearing->results, err) < 0)
		return -1;
	if (json_is(verdict, "verdict", "script"))
		return request_repair(hearing, result, verdict, err);
	repair_request_withdraw(hearing->results, result);
	if (json_is(verdict, "verdict", "app"))
		return action_file_issue(hearing, result, verdict, err);
	return action_rerun(hearing, result, verdict, err);
}

cJSON *hearing_decide(const struct hearing *hearing, const cJSON *result, const char *word,
		      struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *earlier = NULL;

	if (lock < 0 || store_load(path, &earlier, err) < 0)
		return NULL;
	if (json_is(earlier, "verdict", word) && json_bool(earlier, "done"))
		return json_steal(&earlier);
	AUTO_JSON cJSON *verdict = verdict_new(word);
	AUTO_JSON cJSON *stamped = json_copy(result);
	struct error trouble;

	json_set(stamped, "verdict", json_copy(verdict));
	json_set_bool(verdict, "done", true);
	if (carry_out(hearing, stamped, verdict, &trouble) < 0) {
		json_set_bool(verdict, "done", false);
		json_set_number(verdict, "exit", trouble.exit);
		json_set_string(verdict, "outcome", trouble.text);
	}
	if (store_save(path, verdict, err) < 0 || formats_write_page(&hearing->report, err) < 0)
		return NULL;
	return json_steal(&verdict);
}
