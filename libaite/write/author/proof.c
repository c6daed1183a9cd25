/* Green means sound: a script is run from clean, and then put through `aite check`. */
#include "write/author/writer.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/results/result.h"
#include "core/settings/child.h"
#include "core/settings/program.h"
#include "run/suite/reset.h"
#include "write/author/unnoticed.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"

enum {
	EVIDENCE_MAX_BYTES = 4 * 1024 * 1024
};

int writer_reset(const struct writer *writer, struct error *err)
{
	return json_bool(writer->journey, "fresh") ? reset_app(writer->talk->model.settings, err)
						   : 0;
}

/* A session's test has run in a Chrome of its own, where the model cannot see the page. */
static int show_failure(struct writer *writer, const cJSON *test, struct error *err)
{
	if (!json_get(test, "session"))
		return 0;
	if (writer_reset(writer, err) < 0)
		return -1;
	AUTO_JSON cJSON *result = live_replay(&writer->talk->live, test, err);
	return result ? 0 : -1;
}

/* Adds to `trouble` if the test does not pass. */
static int run_clean(struct writer *writer, const cJSON *test, struct buf *trouble,
		     struct error *err)
{
	if (writer_reset(writer, err) < 0)
		return -1;
	AUTO_JSON cJSON *result = live_run(&writer->talk->live, test, err);
	if (!result || status_is(result, STATUS_PASSED))
		return result ? 0 : -1;
	if (!json_get(result, "failure"))
		return error_set(err, EXIT_FAILED, "it was skipped: %s", json_text(result, "skip"));
	const cJSON *step = cJSON_GetArrayItem(
		json_get(test, "steps"), json_int(json_get(result, "failure"), "step", 0) - 1);
	tell_failure(trouble, json_get(result, "failure"));
	if (step)
		tell_line(trouble, "       in the step: %s", json_text(step, "name"));
	if (writer_name_long_poll(writer, json_get(result, "failure")))
		return 0;
	writer->talk->licence.may_pause = true;
	return show_failure(writer, test, err);
}

static cJSON *gate_settings(const struct writer *writer, const char *report)
{
	const struct live *live = &writer->talk->live;
	AUTO_FREE char *results = path_join(live->folder, "gate");
	cJSON *changes = json_build("{report:%s, results:%s, base-url:%j, faults:%b, no-lock:%b}",
				    report, results, json_get(live->state, "base_url"),
				    !settings_flag(live->settings, SETTING_NO_FAULTS), true);

	if (!json_bool(writer->journey, "fresh"))
		cJSON_AddNullToObject(changes, "reset-cmd");
	cJSON_AddNullToObject(changes, "serve");
	cJSON_AddNullToObject(changes, "tag");
	cJSON_AddNullToObject(changes, "shard");
	return changes;
}

/* The text stands for a while beside its destination, so that its paths mean the same files. */
static cJSON *run_gate(const struct writer *writer, const char *text, struct error *err)
{
	const struct live *live = &writer->talk->live;
	AUTO_FREE char *folder = path_folder(live->script);
	AUTO_FREE char *path = xformat("%s/.draft-%s.aite", folder, live->name);
	AUTO_FREE char *report = path_join(live->folder, "readiness.json");
	AUTO_JSON cJSON *changes = gate_settings(writer, report);
	AUTO_JSON cJSON *argv = json_build("['aite-check', '--', %s]", path);

	if (file_create(path, text, strlen(text), 0600, err) < 0)
		return NULL;
	AUTO_FREE char *said = child_run(
		&(struct child){.settings = live->settings, .changes = changes, .argv = argv}, err);
	unlink(path);
	return said ? file_read_json(report, EVIDENCE_MAX_BYTES, err) : NULL;
}

/* The model sees no line numbers. */
static void tell_place(struct buf *trouble, const char *lead, const cJSON *test, int line)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_int(command, "line", 0) != line || command_included(command))
				continue;
			tell_line(trouble, "%s %s", lead, json_text(command, "source"));
			tell_line(trouble, "       in the step: %s", json_text(step, "name"));
			return;
		}
	}
	tell_line(trouble, "%s a command of a fragment", lead);
}

static void tell_runs(struct buf *trouble, const cJSON *test, const cJSON *evidence)
{
	JSON_EACH (run, json_get(evidence, "runs")) {
		const cJSON *ran = json_first(json_get(run, "tests"));
		const cJSON *failure = json_get(ran, "failure");

		if (!failure)
			continue;
		tell_place(trouble, "FAILED in a further run:", test, json_int(failure, "line", 0));
		tell_line(trouble, "       %s", json_text(failure, "message"));
	}
}

static void tell_faults(struct writer *writer, const cJSON *test, struct buf *trouble)
{
	const cJSON *faults = json_get(writer->evidence, "faults");

	unnoticed_settle(writer->draft, test, faults, writer->waivable, trouble);
	JSON_EACH (fault, faults) {
		if (!json_is(fault, "outcome", "inconclusive"))
			continue;
		tell_line(trouble, "INCONCLUSIVE %s", json_text(fault, "what"));
		tell_line(trouble, "       %s", json_text(fault, "why"));
		if (json_get(fault, "failed_line"))
			tell_place(trouble, "       it failed at:", test,
				   json_int(fault, "failed_line", 0));
	}
	JSON_EACH (problem, trouble->length ? NULL : json_get(writer->evidence, "problems")) {
		/* A --var that never varies is the caller's choice, which no revision can mend. */
		if (!strstr(problem->valuestring, "ran with one data set") &&
		    !text_starts(problem->valuestring, "unnoticed "))
			tell_line(trouble, "NOT READY %s", problem->valuestring);
	}
}

static void count_faults(struct writer *writer)
{
	JSON_EACH (fault, json_get(writer->evidence, "faults")) {
		writer->faults += json_is(fault, "outcome", "noticed");
		writer->waived += text_has_word("unnoticed waived", json_text(fault, "outcome"));
	}
}

/* A fault's run that failed among all these records may have failed because of them. */
static int run_clean_again(struct writer *writer, const cJSON *test, struct buf *trouble,
			   struct error *err)
{
	size_t told = trouble->length;

	if (run_clean(writer, test, trouble, err) < 0)
		return -1;
	if (trouble->length > told)
		tell_line(trouble, "       It passed at first. Since then each run has left its "
				   "records in the app.");
	return 0;
}

/* Leaves writer->evidence, unless the script does not pass. */
static int gather_evidence(struct writer *writer, const char *text, const cJSON *test,
			   struct buf *trouble, struct error *err)
{
	json_free_indirect(&writer->evidence);
	program_say("aite-author", "running it from clean, attempt %d", writer->attempts);
	if (run_clean(writer, test, trouble, err) < 0)
		return -1;
	if (trouble->length)
		return 0;
	JSON_EACH (step, json_get(writer->draft, "steps"))
		binding_settle(step);
	/* A page left open is a second user of the app. The last clean run brings it back. */
	if (!json_get(test, "session") && live_wipe(&writer->talk->live, err) < 0)
		return -1;
	program_say("aite-author", "putting it through aite check");
	AUTO_JSON cJSON *evidence = run_gate(writer, text, err);
	if (!evidence)
		return -1;
	tell_runs(trouble, test, evidence);
	writer->talk->licence.may_pause |= trouble->length > 0;
	if (run_clean_again(writer, test, trouble, err) < 0)
		return -1;
	if (!trouble->length)
		writer->evidence = json_steal(&evidence);
	return 0;
}

/* What is run is the very text that will be written, but for waivers, which change no run. */
static int attempt(struct writer *writer, struct buf *trouble, struct error *err)
{
	AUTO_FREE char *text = draft_text(writer->draft);
	AUTO_FREE char *bare = unnoticed_bare_text(writer->draft);
	AUTO_JSON cJSON *test = draft_parse(text, writer->talk->live.script, err);
	bool is_tried = writer->evidence && text_equals(bare, writer->evidence_for);

	writer->attempts++;
	replace_string(&writer->evidence_for, bare);
	if (!test || (!is_tried && gather_evidence(writer, text, test, trouble, err) < 0))
		return -1;
	if (writer->evidence)
		tell_faults(writer, test, trouble);
	if (!trouble->length)
		count_faults(writer);
	return 0;
}

int writer_prove(struct writer *writer, struct error *err)
{
	int64_t most =
		writer->attempts + settings_number(writer->talk->model.settings, SETTING_ATTEMPTS);

	for (;;) {
		AUTO_BUF struct buf trouble = {0};
		int long_polls = cJSON_GetArraySize(json_get(writer->draft, "background"));

		if (attempt(writer, &trouble, err) < 0)
			return -1;
		if (!trouble.length)
			return 0;
		AUTO_FREE char *why = text_collapse(buf_text(&trouble));
		if (writer->attempts >= most)
			return error_set(err, EXIT_FAILED, "it is not green after %d attempts: %s",
					 writer->attempts, why);
		if (cJSON_GetArraySize(json_get(writer->draft, "background")) > long_polls)
			continue;
		program_say("aite-author", "%s", why);
		if (writer_revise(writer, buf_text(&trouble), err) < 0)
			return -1;
	}
}
