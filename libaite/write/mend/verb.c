#include "write/mend/verb.h"

#include <unistd.h>
#include <wordexp.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/results/store.h"
#include "core/stream/record.h"
#include "core/stream/status.h"
#include "triage/verdict/repair_request.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"
#include "write/mend/climb.h"
#include "write/mend/patch.h"

static void add_if_failed(cJSON *failed, const cJSON *result)
{
	if (json_get(result, "failure") && status_is(result, STATUS_FAILED | STATUS_ERROR))
		cJSON_AddItemToArray(failed, json_copy(result));
}

static int read_records(char *text, cJSON *failed, struct error *err)
{
	for (const char *line; (line = strsep(&text, "\n"));) {
		AUTO_JSON cJSON *record = *line ? record_parse(line, strlen(line), err) : NULL;

		if (*line && !record)
			return -1;
		if (record && record_is(record, "result"))
			add_if_failed(failed, record);
	}
	return 0;
}

/* A repair request, a run's folder or its run.json, or records. */
static int read_source(const char *name, cJSON *failed, struct error *err)
{
	AUTO_FREE char *path = folder_exists(name) ? path_join(name, "run.json") : xstrdup(name);
	AUTO_BUF struct buf text = {0};
	struct error not_one;

	if (text_equals(name, "-") ? fd_read_all(STDIN_FILENO, RECORD_MAX_BYTES, &text, err)
				   : file_read(path, RECORD_MAX_BYTES, &text, err))
		return -1;
	AUTO_JSON cJSON *whole = json_parse(buf_text(&text), text.length, &not_one);
	if (json_int(whole, "version", 0) > STORE_VERSION)
		return error_set(err, EXIT_INVALID, "'%s' needs a newer aite", path);
	if (!json_get(whole, "result") && !json_get(whole, "results") &&
	    !json_is(whole, "type", "result"))
		return read_records(text.data, failed, err) < 0
			       ? error_prefix(err,
					      "'%s' holds neither a repair request nor results",
					      path)
			       : 0;
	add_if_failed(failed, whole);
	add_if_failed(failed, json_get(whole, "result"));
	JSON_EACH (result, json_get(whole, "results"))
		add_if_failed(failed, result);
	return 0;
}

static cJSON *read_failed(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *failed = cJSON_CreateArray();
	AUTO_JSON cJSON *names =
		settings->operand_count
			? cJSON_CreateStringArray((const char **)settings->operands,
						  settings->operand_count)
			: repair_request_list(settings_text(settings, SETTING_RESULTS));

	JSON_EACH (name, names) {
		if (read_source(name->valuestring, failed, err) < 0)
			return NULL;
	}
	if (json_first(failed))
		return json_steal(&failed);
	error_set(err, EXIT_INVALID, "%s",
		  settings->operand_count
			  ? "there is no failed result to repair"
			  : "no repair has been requested; name a run's folder, or pipe "
			    "in `aite run --json`");
	return NULL;
}

/* The failed run's address and variables, where this command has none of its own. */
static cJSON *given_for(const struct settings *settings, const cJSON *result)
{
	cJSON *given = json_copy(settings->given);
	struct settings ran = {0};
	struct error unreadable;
	wordexp_t words;

	if (!text_starts(json_string(result, "repeat"), "aite run ") ||
	    wordexp(json_text(result, "repeat") + strlen("aite "), &words, WRDE_NOCMD) != 0)
		return given;
	if (settings_load(&ran, "parse select exec", (int)words.we_wordc, words.we_wordv,
			  &unreadable) == 0) {
		cJSON *variables = cJSON_CreateObject();

		json_merge(variables, settings_get(&ran, SETTING_VAR));
		json_merge(variables, json_get(given, "var"));
		json_set(given, "var", variables);
		if (!json_get(given, "base-url"))
			json_set(given, "base-url",
				 json_copy(settings_get(&ran, SETTING_BASE_URL)));
	}
	settings_release(&ran);
	wordfree(&words);
	return given;
}

static void tell_climb(struct buf *text, const cJSON *report, const cJSON *patch)
{
	tell_line(text, "%s: %s", json_text(report, "file"), json_text(report, "name"));
	JSON_EACH (rung, json_get(report, "rungs"))
		tell_line(text, "  line %d, %s: %s", json_int(rung, "line", 0),
			  json_text(rung, "rung"),
			  json_text(rung, json_get(rung, "why") ? "why" : "outcome"));
	if (json_get(report, "diff")) {
		tell_line(text, "%s, and the test passes with this change:",
			  patch_accepts_dialog(patch)
				  ? "The guard objects only to the new dialog:accept"
				  : "The guard has no objection");
		tell_lines(text, json_text(report, "diff"));
		return;
	}
	tell_line(text, "halted: %s", json_text(report, "why"));
	JSON_EACH (step, json_get(report, "steps"))
		tell_line(text, "  %-7s %s", json_text(step, "status"), json_text(step, "name"));
}

static int repair_one(const struct settings *settings, const cJSON *result, struct error *err)
{
	AUTO_JSON cJSON *given = given_for(settings, result);
	struct settings as_run = {.given = given, .defaults = settings->defaults};
	AUTO_JSON cJSON *report = repair_climb(&as_run, result, err);
	AUTO_JSON cJSON *patch = cJSON_DetachItemFromObject(report, "patch");
	AUTO_FREE char *diff = patch ? patch_diff(patch) : NULL;
	AUTO_BUF struct buf text = {0};

	if (!report)
		return -1;
	json_set_string(report, "file", json_text(result, "file"));
	json_set_string(report, "name", json_text(result, "name"));
	json_set(report, "diff", diff ? cJSON_CreateString(diff) : NULL);
	tell_climb(&text, report, patch);
	if (!settings_flag(settings, SETTING_JSON))
		fputs(buf_text(&text), stdout);
	bool applies = patch && verb_is_approved(settings, "Apply it?");
	if (applies && patch_apply(patch, err) < 0)
		return -1;
	if (applies)
		repair_request_withdraw(settings_text(settings, SETTING_RESULTS), result);
	json_set_string(report, "status", applies ? "repaired" : patch ? "proposed" : "halted");
	const char *closing = applies ? "Applied. Read it before you commit it.\n"
				      : "Not applied; --yes applies it.\n";
	if (verb_print(settings, "repair", report, patch ? closing : "", err) < 0)
		return -1;
	return patch ? EXIT_PASSED : EXIT_FAILED;
}

int verb_repair(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *failed = read_failed(settings, err);
	AUTO_FREE char *run = text_random(12);
	int worst = EXIT_PASSED;

	if (!failed)
		return -1;
	/* All of these tests share one run's caps. */
	if (!settings_text(settings, SETTING_MODEL_RUN))
		json_set_string(settings->given, "model-run", run);
	interrupt_catch();
	JSON_EACH (result, failed) {
		int code = repair_one(settings, result, err);

		if (code < 0)
			return -1;
		worst = code > worst ? code : worst;
	}
	return worst;
}
