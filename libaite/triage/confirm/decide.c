#include "triage/confirm/decide.h"

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "core/results/runs.h"
#include "core/results/store.h"
#include "triage/confirm/actions.h"
#include "triage/confirm/outcome.h"
#include "triage/verdict/repair_request.h"
#include "triage/verdict/verdict.h"

int hearing_open(struct hearing *hearing, const struct settings *settings, struct error *err)
{
	*hearing = (struct hearing){.settings = settings,
				    .report = REPORT_INIT,
				    .results = settings_text(settings, SETTING_RESULTS)};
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

/* A rate says that it is flaky, and a race says why. */
static int look_into_flake(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
			   struct error *err)
{
	int passed = action_rerun(hearing, result, verdict, err);

	if (passed <= 0)
		return passed;
	AUTO_JSON cJSON *diagnosis = action_diagnose(hearing, result, "race", err);
	if (!diagnosis)
		return -1;
	JSON_EACH (trial, json_get(diagnosis, "trials"))
		add_outcome(verdict, "%s", json_text(trial, "says"));
	if (json_string(diagnosis, "trouble"))
		add_outcome(verdict, "No race could be looked for: %s.",
			    json_text(diagnosis, "trouble"));
	json_set(verdict, "race", json_copy(json_get(diagnosis, "race")));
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
		return offer_mends(hearing, result, verdict, err);
	repair_request_withdraw(hearing->results, result);
	if (json_is(verdict, "verdict", "app"))
		return action_file_issue(hearing, result, verdict, err);
	return look_into_flake(hearing, result, verdict, err);
}

/* The issue that an `app` verdict filed stays the verdict's until it has been told otherwise. */
static void take_back_issue(const struct hearing *hearing, const cJSON *result,
			    const cJSON *earlier, cJSON *verdict)
{
	AUTO_JSON cJSON *telling = json_build("{verdict:%s}", json_text(verdict, "verdict"));
	struct error trouble;

	if (!json_string(earlier, "url") || json_is(verdict, "verdict", "app") ||
	    !(json_is(earlier, "verdict", "app") || json_bool(earlier, "untold")))
		return;
	json_set_string(verdict, "url", json_string(earlier, "url"));
	if (action_file_issue(hearing, result, telling, &trouble) < 0)
		note_trouble(verdict, &trouble);
	else
		add_outcome(verdict, "%s", json_text(telling, "outcome"));
	if (!json_get(telling, "filed")) {
		json_set_bool(verdict, "untold", true);
		json_set_bool(verdict, "done", false);
	}
}

static bool is_unfounded(const cJSON *verdict)
{
	return json_is(verdict, "verdict", "flaky") &&
	       json_int(json_get(verdict, "reruns"), "passed", 0) == 0;
}

/* A test that has not passed again is still broken, so its verdict and its issue stand. */
static void uphold(const cJSON *earlier, cJSON *verdict)
{
	static const char *const standing[] = {"verdict", "at", "by", "done", "url", "filed"};

	for (size_t i = 0; i < COUNT_OF(standing); i++)
		json_set(verdict, standing[i], json_copy(json_get(earlier, standing[i])));
	add_outcome(verdict, "The verdict stays \"app\"%s.",
		    json_string(earlier, "url") ? ", and the issue stays open" : "");
}

cJSON *hearing_decide(const struct hearing *hearing, const cJSON *result, const char *word,
		      struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *earlier = NULL;

	if (lock < 0 || store_load(path, &earlier, err) < 0)
		return NULL;
	/* In a merged report, the verdict came with the record. */
	earlier = earlier ? earlier : json_copy(json_get(result, "verdict"));
	if (json_is(earlier, "verdict", word) && json_bool(earlier, "done"))
		return json_steal(&earlier);
	AUTO_JSON cJSON *verdict = verdict_new(word);
	AUTO_JSON cJSON *stamped = json_copy(result);
	struct error trouble;

	json_set(stamped, "verdict", json_copy(verdict));
	json_set_bool(verdict, "done", true);
	json_set(verdict, "approved", json_copy(json_get(earlier, "approved")));
	if (carry_out(hearing, stamped, verdict, &trouble) < 0)
		note_trouble(verdict, &trouble);
	if (json_is(earlier, "verdict", "app") && is_unfounded(verdict))
		uphold(earlier, verdict);
	else
		take_back_issue(hearing, stamped, earlier, verdict);
	return outcome_keep(hearing, result, verdict, err) < 0 ? NULL : json_steal(&verdict);
}
