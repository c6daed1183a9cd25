/* Running exported specs under the user's own Playwright. */
#include <signal.h>

#include "audit/readiness/gate.h"
#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/base/spawn.h"
#include "core/stream/status.h"

enum {
	REPORT_MAX_BYTES = 256 * 1024 * 1024
};

/* Without its colours, on one line, and cut short. */
static char *plain_message(const cJSON *error)
{
	AUTO_BUF struct buf plain = {0};

	for (const char *c = json_text(error, "message"); *c; c++) {
		if (text_starts(c, "\033[") && strchr(c, 'm'))
			c = strchr(c, 'm');
		else
			buf_add_char(&plain, *c);
	}
	AUTO_FREE char *line = text_collapse(buf_text(&plain));
	return text_shorten(line, 300);
}

static cJSON *failure_of(const cJSON *error)
{
	AUTO_FREE char *message = plain_message(error);
	bool at_check = strstr(message, "expect(");

	return json_build("{line:%d, verb:%s, reason:%s, message:%s}",
			  json_int(json_get(error, "location"), "line", 0),
			  at_check ? "verify" : NULL,
			  reason_word(at_check ? REASON_MISMATCH : REASON_TIMEOUT), message);
}

/* By what the last attempt did: Playwright also calls a test.fail() that fails "expected". */
static cJSON *result_of(const cJSON *spec, const cJSON *test)
{
	const cJSON *attempts = json_get(test, "results");
	int count = cJSON_GetArraySize(attempts);
	const cJSON *last = cJSON_GetArrayItem(attempts, count - 1);
	bool skipped = !last || json_is(last, "status", "skipped");
	bool passed = json_is(last, "status", "passed");
	cJSON *result = json_build("{file:%s, name:%s, status:%s, attempts:%d, ms:%j}",
				   json_text(spec, "file"), json_text(spec, "title"),
				   status_word(skipped  ? STATUS_SKIPPED
					       : passed ? STATUS_PASSED
							: STATUS_FAILED),
				   count, json_get(last, "duration"));

	if (skipped)
		json_set_string(
			result, "skip",
			json_text(json_first(json_get(test, "annotations")), "description"));
	else if (!passed)
		json_set(result, "failure", failure_of(json_get(last, "error")));
	return result;
}

static void add_results(cJSON *results, const cJSON *suite)
{
	JSON_EACH (spec, json_get(suite, "specs")) {
		JSON_EACH (test, json_get(spec, "tests"))
			cJSON_AddItemToArray(results, result_of(spec, test));
	}
	JSON_EACH (inner, json_get(suite, "suites"))
		add_results(results, inner);
}

cJSON *playwright_results(const cJSON *report, struct error *err)
{
	const cJSON *error = json_first(json_get(report, "errors"));
	AUTO_FREE char *message = plain_message(error);
	AUTO_JSON cJSON *results = cJSON_CreateArray();

	add_results(results, report);
	if (!error && json_first(results))
		return json_steal(&results);
	error_set(err, EXIT_INVALID, "Playwright: %s", error ? message : "no test ran");
	return NULL;
}

/* Takes text. */
static void add_word(cJSON *words, char *text)
{
	cJSON_AddItemToArray(words, cJSON_CreateString(text));
	free(text);
}

/* To Playwright, a file's name is a regular expression. */
static char *file_pattern(const char *spec)
{
	AUTO_FREE char *path = realpath(spec, NULL);
	struct buf pattern = {0};

	for (const char *c = path ? path : spec; *c; c++)
		buf_format(&pattern, "%s%c", strchr("\\^$.|?*+()[]{}", *c) ? "\\" : "", *c);
	buf_add_char(&pattern, folder_exists(spec) ? '/' : '$');
	return buf_detach(&pattern);
}

/* The nearest installed copy, as npx would choose, but with no download when there is none. */
static char *find_playwright(const char *start)
{
	AUTO_FREE char *folder = realpath(start, NULL);

	for (char *end = folder ? strchr(folder, '\0') : NULL; end; end = strrchr(folder, '/')) {
		*end = '\0';
		AUTO_FREE char *path = xformat("%s/node_modules/.bin/playwright", folder);
		char *found = spawn_find(path);

		if (found)
			return found;
	}
	return spawn_find("playwright");
}

static cJSON *command_line(const struct settings *settings, char *const *specs, struct error *err)
{
	const char *config = settings_text(settings, SETTING_PLAYWRIGHT_CONFIG);
	const char *project = settings_text(settings, SETTING_PLAYWRIGHT_PROJECT);
	AUTO_FREE char *program = find_playwright(specs[0]);
	AUTO_JSON cJSON *words = json_build(
		"[%s, 'test', '--retries=0', '--forbid-only', '--reporter=json']", program);

	if (config)
		add_word(words, xformat("--config=%s", config));
	if (project)
		add_word(words, xformat("--project=%s", project));
	for (; *specs; specs++) {
		if (text_ends(*specs, ".aite") || !file_exists(*specs)) {
			error_set(err, EXIT_INVALID,
				  "'%s' is not a spec; --exported takes what `aite export` wrote",
				  *specs);
			return NULL;
		}
		add_word(words, file_pattern(*specs));
	}
	if (program)
		return json_steal(&words);
	error_set(err, EXIT_OUTSIDE,
		  "cannot find Playwright; install @playwright/test beside the specs");
	return NULL;
}

static const char **word_list(const cJSON *words)
{
	const char **list = xcalloc(cJSON_GetArraySize(words) + 1, sizeof(*list));
	size_t count = 0;

	JSON_EACH (word, words)
		list[count++] = word->valuestring;
	return list;
}

static cJSON *run_command(const cJSON *words, const cJSON *variables, const char *report_path,
			  struct error *err)
{
	AUTO_FREE const char **argv = word_list(words);
	AUTO_FREE const char **environment = word_list(variables);
	struct spawn playwright = {
		.argv = argv, .extra_environment = environment, .death_signal = SIGINT};
	struct spawn_output output;

	if (spawn_capture(&playwright, NULL, INT64_MAX, SIZE_MAX, &output, err) < 0)
		return NULL;
	AUTO_JSON cJSON *report = file_read_json(report_path, REPORT_MAX_BYTES, err);
	AUTO_FREE char *complaint = text_collapse(buf_text(&output.err));
	if (interrupt_pending())
		error_set(err, EXIT_OUTSIDE, "interrupted");
	else if (!report)
		error_set(err, EXIT_INVALID, "Playwright exited with %d and no report: %s",
			  output.status, complaint);
	spawn_output_release(&output);
	return report && !interrupt_pending() ? playwright_results(report, err) : NULL;
}

cJSON *playwright_run(const struct settings *settings, char *const *specs, const cJSON *data,
		      const char *base_url, struct error *err)
{
	AUTO_JSON cJSON *words = command_line(settings, specs, err);
	AUTO_FREE char *scratch = words ? folder_make_temporary("aite-check-", err) : NULL;
	AUTO_JSON cJSON *variables = cJSON_CreateArray();

	if (!scratch)
		return NULL;
	/* A file, since a config or a spec may print to stdout too. */
	AUTO_FREE char *report_path = path_join(scratch, "report.json");
	add_word(variables, xformat("PLAYWRIGHT_JSON_OUTPUT_FILE=%s", report_path));
	add_word(variables, xformat("PLAYWRIGHT_JSON_OUTPUT_NAME=%s", report_path));
	if (base_url)
		add_word(variables, xformat("AITE_BASE_URL=%s", base_url));
	JSON_EACH (variable, data)
		add_word(variables,
			 xformat("AITE_VAR_%s=%s", variable->string, variable->valuestring));
	cJSON *results = run_command(words, variables, report_path, err);
	folder_remove(scratch);
	return results;
}
