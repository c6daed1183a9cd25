#include "triage/confirm/actions.h"

#include <wordexp.h>

#include "core/base/file.h"
#include "core/base/spawn.h"
#include "core/stream/record.h"
#include "run/suite/reset.h"
#include "triage/report/history.h"
#include "triage/tracker/filer.h"

enum {
	RERUNS = 3,
	TIME_LIMIT_MS = 30 * 60 * 1000,
};

static cJSON *first_record(const struct buf *output, const char *type)
{
	for (const char *line = buf_text(output); *line; line += *line == '\n') {
		size_t length = strcspn(line, "\n");
		struct error malformed;
		AUTO_JSON cJSON *record = record_parse(line, length, &malformed);

		if (record_is(record, type))
			return json_steal(&record);
		line += length;
	}
	return NULL;
}

/* Runs one of aite's programs for its first record of a type. It may exit with up to `worst`. */
static cJSON *ask(const struct hearing *hearing, const char *const *argv, const char *input,
		  const char *type, enum exit_code worst, struct error *err)
{
	const char *config = settings_text(hearing->settings, SETTING_CONFIG);
	AUTO_FREE char *same_config = config ? xformat("AITE_CONFIG=%s", config) : NULL;
	struct spawn spawn = {.argv = argv,
			      .extra_environment = (const char *[]){same_config, NULL}};
	struct spawn_output output;

	if (spawn_capture(&spawn, input, clock_ms() + TIME_LIMIT_MS, RECORD_MAX_BYTES, &output,
			  err) < 0)
		return NULL;
	cJSON *record = output.status <= (int)worst ? first_record(&output.out, type) : NULL;
	AUTO_JSON cJSON *error = first_record(&output.out, "error");
	AUTO_FREE char *said =
		text_collapse(error ? json_text(error, "message") : buf_text(&output.err));
	if (!record)
		error_set(err, output.status == EXIT_INVALID ? EXIT_INVALID : EXIT_OUTSIDE, "%s",
			  *said ? said : "it stopped without saying why");
	spawn_output_release(&output);
	return record;
}

static const char *words_for_filing(const char *action)
{
	static const char *const words[][2] = {
		{"opened", "An issue is opened."},
		{"updated", "The open issue is updated."},
		{"reopened", "The issue is reopened."},
		{"closed", "The issue is told, and closed."},
		{"held", "No issue is filed: the failure is held back."},
		{"elsewhere", "Nothing is filed: the issue has moved to another project."},
	};

	for (size_t i = 0; i < COUNT_OF(words); i++) {
		if (text_equals(action, words[i][0]))
			return words[i][1];
	}
	return "Nothing is filed: the tracker already knows.";
}

int action_file_issue(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		      struct error *err)
{
	const struct forge *forge;

	if (filer_choose(hearing->settings, &forge, err) < 0)
		return -1;
	if (!forge) {
		json_set_bool(verdict, "done", false);
		json_set_string(
			verdict, "outcome",
			"No issue is filed, since no tracker is set: see `aite file --help`.");
		return 0;
	}
	AUTO_FREE char *program = path_installed("bin/aite-file");
	AUTO_FREE char *line = json_print(result);
	AUTO_JSON cJSON *issue =
		ask(hearing, (const char *[]){program, NULL}, line, "issue", EXIT_PASSED, err);
	if (!issue)
		return error_prefix(err, json_is(verdict, "verdict", "app")
						 ? "The issue is not filed"
						 : "The issue is not told");
	json_set_string(verdict, "url", json_string(issue, "url"));
	if (json_bool(issue, "dry_run"))
		json_set_bool(verdict, "done", false);
	json_set_string(verdict, "filed", json_string(issue, "action"));
	json_set_string(verdict, "outcome",
			json_bool(issue, "dry_run") ? "Nothing is filed, since this is a dry run."
						    : words_for_filing(json_text(issue, "action")));
	return 0;
}

/* The words of the result's `repeat` command, with no shell, and with `own` options added. */
static const char **rerun_argv(const wordexp_t *words, const char *program, const char *const *own,
			       size_t own_count)
{
	const char **argv = xcalloc(words->we_wordc + own_count + 1, sizeof(*argv));
	size_t options = 0;

	while (options < words->we_wordc && !text_equals(words->we_wordv[options], "--"))
		options++;
	memcpy(argv, words->we_wordv, options * sizeof(*argv));
	memcpy(argv + options, own, own_count * sizeof(*argv));
	memcpy(argv + options + own_count, words->we_wordv + options,
	       (words->we_wordc - options) * sizeof(*argv));
	argv[0] = program;
	return argv;
}

static int read_repeat(const cJSON *result, wordexp_t *words, struct error *err)
{
	const char *repeat = json_text(result, "repeat");

	if (!text_starts(repeat, "aite run ") || wordexp(repeat, words, WRDE_NOCMD) != 0) {
		error_set(err, EXIT_INVALID, "the result has no command that repeats it");
		return -1;
	}
	return 0;
}

/* `aite diagnose` with the options of the `repeat` command, which come before its --name. */
static const char **diagnose_argv(const struct hearing *hearing, const wordexp_t *words,
				  const char *program, const char *suspect)
{
	const char *reset = settings_text(hearing->settings, SETTING_RESET_CMD);
	const char *own[] = {program, "diagnose", "--suspect", suspect, "--reset-cmd", reset};
	const char **argv = xcalloc(words->we_wordc + COUNT_OF(own), sizeof(*argv));
	size_t count = COUNT_OF(own) - (reset ? 0 : 2);

	memcpy(argv, own, count * sizeof(*argv));
	for (size_t i = 2; i < words->we_wordc && !text_equals(words->we_wordv[i], "--name"); i++)
		argv[count++] = words->we_wordv[i];
	return argv;
}

cJSON *action_diagnose(const struct hearing *hearing, const cJSON *result, const char *suspect,
		       struct error *err)
{
	AUTO_FREE char *program = path_installed("bin/aite");
	wordexp_t words = {0};

	if (read_repeat(result, &words, err) < 0)
		return NULL;
	AUTO_FREE const char **argv = diagnose_argv(hearing, &words, program, suspect);
	AUTO_FREE char *line = json_print(result);
	AUTO_JSON cJSON *answer = ask(hearing, argv, line, "result", EXIT_PASSED, err);
	wordfree(&words);
	if (answer && !json_get(answer, "diagnosis"))
		return json_build("{trials:[], reruns:true}");
	return json_copy(json_get(answer, "diagnosis"));
}

/* A run that never reached the app says nothing of the test, and is an error. */
static cJSON *run_again(const struct hearing *hearing, const cJSON *result, const char *results,
			bool frozen, struct error *err)
{
	const char *own[] = {"--json",    "--retries=0", "--repeat=1", "--shard=1/1",
			     "--results", results,       "--freeze"};
	AUTO_FREE char *program = path_installed("bin/aite");
	wordexp_t words = {0};

	if (read_repeat(result, &words, err) < 0)
		return NULL;
	AUTO_FREE const char **argv = rerun_argv(&words, program, own, COUNT_OF(own) - !frozen);
	AUTO_JSON cJSON *again = reset_app(hearing->settings, err) < 0
					 ? NULL
					 : ask(hearing, argv, NULL, "result", EXIT_FAILED, err);
	const cJSON *suggestion = json_get(again, "suggestion");
	wordfree(&words);
	if (!json_is(suggestion, "verdict", "environment"))
		return json_steal(&again);
	error_set(err, EXIT_OUTSIDE, "%s. %s", json_text(json_get(again, "failure"), "message"),
		  cJSON_GetStringValue(json_first(json_get(suggestion, "because"))));
	return NULL;
}

cJSON *action_run_amended(const struct hearing *hearing, const cJSON *result, struct error *err)
{
	return run_again(hearing, result, hearing->results, false, err);
}

/* The reruns are kept inside the run's folder, and change no lock. */
static int count_passes(const struct hearing *hearing, const cJSON *result, struct error *err)
{
	AUTO_FREE char *results = path_join(hearing->report.folder, "reruns");
	AUTO_FREE char *beside = path_folder(hearing->report.folder);
	int passed = 0;

	for (int run = 0; run < RERUNS; run++) {
		AUTO_JSON cJSON *again = run_again(hearing, result, results, true, err);

		if (!again)
			return error_prefix(err, "The test could not be run again");
		passed += result_is_green(again);
		json_set(again, "recent", NULL);
		if (history_add(beside, again, err) < 0)
			return -1;
	}
	return passed;
}

static const char *meaning_of(int passed)
{
	return passed ? "so it is flaky" : "so it is not flaky: it fails every time";
}

int action_rerun(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		 struct error *err)
{
	int passed = count_passes(hearing, result, err);

	if (passed < 0)
		return -1;
	AUTO_FREE char *outcome =
		xformat("It passed %d of %d reruns, %s.", passed, RERUNS, meaning_of(passed));
	json_set(verdict, "reruns", json_build("{passed:%d, runs:%d}", passed, RERUNS));
	json_set_string(verdict, "outcome", outcome);
	return passed;
}
