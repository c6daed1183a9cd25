#include "triage/confirm/actions.h"

#include <wordexp.h>

#include "core/base/file.h"
#include "core/base/spawn.h"
#include "core/stream/record.h"
#include "run/reset.h"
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
			"No issue is filed, since no tracker is set: see `aite gitlab --help` "
			"or `aite gitea --help`.");
		return 0;
	}
	AUTO_FREE char *program = path_installed("bin/aite-file");
	AUTO_FREE char *line = json_print(result);
	AUTO_JSON cJSON *issue =
		ask(hearing, (const char *[]){program, NULL}, line, "issue", EXIT_PASSED, err);
	if (!issue)
		return error_prefix(err, "The issue is not filed");
	json_set_string(verdict, "url", json_string(issue, "url"));
	json_set_string(verdict, "outcome", "The issue is filed.");
	return 0;
}

/*
 * The words of the result's `repeat` command, with no shell. The reruns are kept inside the run's
 * folder, and change no lock.
 */
static const char **rerun_argv(const wordexp_t *words, const char *program, const char *results)
{
	const char *own[] = {"--json",      "--retries=0", "--repeat=1", "--freeze",
			     "--shard=1/1", "--results",   results};
	const char **argv = xcalloc(words->we_wordc + COUNT_OF(own) + 1, sizeof(*argv));
	size_t options = 0;

	while (options < words->we_wordc && !text_equals(words->we_wordv[options], "--"))
		options++;
	memcpy(argv, words->we_wordv, options * sizeof(*argv));
	memcpy(argv + options, own, sizeof(own));
	memcpy(argv + options + COUNT_OF(own), words->we_wordv + options,
	       (words->we_wordc - options) * sizeof(*argv));
	argv[0] = program;
	return argv;
}

static int count_passes(const struct hearing *hearing, const wordexp_t *words, struct error *err)
{
	AUTO_FREE char *program = path_installed("bin/aite");
	AUTO_FREE char *results = path_join(hearing->report.folder, "reruns");
	AUTO_FREE const char **argv = rerun_argv(words, program, results);
	AUTO_FREE char *beside = path_folder(hearing->report.folder);
	int passed = 0;

	for (int run = 0; run < RERUNS; run++) {
		AUTO_JSON cJSON *result =
			reset_app(hearing->settings, err) < 0
				? NULL
				: ask(hearing, argv, NULL, "result", EXIT_FAILED, err);

		if (!result)
			return error_prefix(err, "The test could not be run again");
		passed += result_is_green(result);
		json_set(result, "recent", NULL);
		if (history_add(beside, result, err) < 0)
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
	const char *repeat = json_text(result, "repeat");
	wordexp_t words;

	if (!text_starts(repeat, "aite run ") || wordexp(repeat, &words, WRDE_NOCMD) != 0)
		return error_set(err, EXIT_INVALID, "The result has no command that repeats it.");
	int passed = count_passes(hearing, &words, err);
	wordfree(&words);
	if (passed < 0)
		return -1;
	AUTO_FREE char *outcome =
		xformat("It passed %d of %d reruns, %s.", passed, RERUNS, meaning_of(passed));
	json_set(verdict, "reruns", json_build("{passed:%d, runs:%d}", passed, RERUNS));
	json_set_string(verdict, "outcome", outcome);
	return 0;
}
