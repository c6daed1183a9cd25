#include "triage/confirm/decide.h"

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "core/results/runs.h"
#include "core/results/store.h"
#include "triage/confirm/actions.h"
#include "triage/confirm/amendments.h"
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

static void add_outcome(cJSON *verdict, const char *format, ...) PRINTF_LIKE(2, 3);

static void add_outcome(cJSON *verdict, const char *format, ...)
{
	AUTO_BUF struct buf outcome = {0};
	va_list args;

	if (json_string(verdict, "outcome"))
		buf_format(&outcome, "%s ", json_text(verdict, "outcome"));
	va_start(args, format);
	buf_vformat(&outcome, format, args);
	va_end(args);
	json_set_string(verdict, "outcome", buf_text(&outcome));
}

static int request_repair(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
			  struct error *err)
{
	AUTO_FREE char *path = repair_request_write(hearing->results, result, err);

	if (!path)
		return -1;
	json_set_string(verdict, "request", path);
	json_set(verdict, "amendments", amendments_for(result));
	add_outcome(verdict, "%s",
		    json_first(json_get(verdict, "amendments"))
			    ? "A change is ready to approve on the page of `aite confirm`. "
			      "With a model, `aite repair` can look for another."
			    : "The run found no change to offer: edit the script, or let "
			      "`aite repair` ask a model.");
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

static void note_trouble(cJSON *verdict, const struct error *trouble)
{
	json_set_bool(verdict, "done", false);
	json_set_number(verdict, "exit", trouble->exit);
	add_outcome(verdict, "%s", trouble->text);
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

static int keep(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);

	if (store_save(path, verdict, err) < 0)
		return -1;
	return formats_add_verdict(hearing->report.folder, result, verdict, err);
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
	if (carry_out(hearing, stamped, verdict, &trouble) < 0)
		note_trouble(verdict, &trouble);
	take_back_issue(hearing, stamped, earlier, verdict);
	return keep(hearing, result, verdict, err) < 0 ? NULL : json_steal(&verdict);
}

static int report_rerun(const struct hearing *hearing, const cJSON *again, cJSON *verdict,
			struct error *err)
{
	AUTO_FREE char *sentence = failure_sentence(json_get(again, "failure"));
	AUTO_FREE char *place = failure_place(again, json_get(again, "failure"));
	AUTO_JSON cJSON *stamped = json_copy(again);

	if (result_is_green(again)) {
		repair_request_withdraw(hearing->results, again);
		json_set_bool(verdict, "passes", true);
		add_outcome(verdict, "The script is changed, and the test passes.");
		return 0;
	}
	add_outcome(verdict, "The script is changed, and now fails at %s: %s.", place, sentence);
	json_set(stamped, "verdict", verdict_new("script"));
	return request_repair(hearing, stamped, verdict, err);
}

cJSON *hearing_approve(const struct hearing *hearing, const cJSON *result, const char *now,
		       struct error *err)
{
	AUTO_FREE char *path = verdict_path(hearing->report.folder, result);
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *verdict = NULL;
	struct error trouble;

	if (lock < 0 || store_load(path, &verdict, err) < 0)
		return NULL;
	verdict = verdict ? verdict : json_copy(json_get(result, "verdict"));
	const cJSON *chosen = json_first(json_get(verdict, "amendments"));
	while (chosen && !json_is(chosen, "now", now))
		chosen = chosen->next;
	if (!verdict)
		error_set(err, EXIT_INVALID, "no change is on offer for this failure");
	/* A second click finds its amendment already made. */
	if (!chosen)
		return json_steal(&verdict);
	json_set(verdict, "outcome", NULL);
	json_set(verdict, "exit", NULL);
	int outcome = amendment_apply(chosen, &trouble);
	if (outcome == 0) {
		json_append(verdict, "approved", json_copy(chosen));
		json_set(verdict, "amendments", NULL);
		AUTO_JSON cJSON *again = action_run_amended(hearing, result, &trouble);
		outcome = again ? report_rerun(hearing, again, verdict, &trouble)
				: error_prefix(&trouble,
					       "The script is changed, but could not be run");
	}
	if (outcome < 0)
		note_trouble(verdict, &trouble);
	return keep(hearing, result, verdict, err) < 0 ? NULL : json_steal(&verdict);
}
