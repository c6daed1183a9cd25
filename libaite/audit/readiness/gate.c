#include "audit/readiness/gate.h"

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/stages/stages.h"
#include "run/suite/reset.h"

static bool has_problems(const struct gate *gate)
{
	return json_first(json_get(gate->evidence, "problems"));
}

static cJSON *summarize(const cJSON *result, const char *objection)
{
	const cJSON *failure = json_get(result, "failure");
	cJSON *summary = json_build("{file:%s, name:%s, status:%s, ms:%j, objection:%s}",
				    json_text(result, "file"), json_text(result, "name"),
				    json_text(result, "status"), json_get(result, "ms"), objection);

	if (failure)
		json_set(summary, "failure",
			 json_build("{line:%j, reason:%j, message:%j}", json_get(failure, "line"),
				    json_get(failure, "reason"), json_get(failure, "message")));
	return summary;
}

static cJSON *run_with(const struct gate *gate, const cJSON *data, struct error *err)
{
	const struct settings *settings = gate->settings;
	AUTO_JSON cJSON *overrides = json_build("{var:%j}", data);

	if (reset_app(gate->settings, err) < 0)
		return NULL;
	if (gate->tests)
		return stages_run(settings, gate->tests, overrides, err);
	return playwright_run(settings, settings->operands, data,
			      settings_text(settings, SETTING_BASE_URL), err);
}

static int run_once(struct gate *gate, int number, struct error *err)
{
	AUTO_JSON cJSON *data = data_set_next(gate);
	AUTO_JSON cJSON *results = run_with(gate, data, err);
	bool clean = true;

	if (!results)
		return -1;
	const char *folder = json_string(json_first(results), "dir");
	cJSON *run = json_build("{number:%d, data:%J, dir:%s}", number,
				data_set_varying(gate, data), folder);
	json_append(gate->evidence, "runs", run);
	JSON_EACH (result, results) {
		AUTO_FREE char *objection = judge_clean(result);

		json_append(run, "tests", summarize(result, objection));
		cJSON_AddItemToArray(gate->results, json_copy(result));
		clean &= !objection;
	}
	json_set_bool(run, "clean", clean);
	AUTO_FREE char *shown = json_print(json_get(run, "data"));
	gate_say("run %d: %s%s%s", number, clean ? "clean" : "not clean",
		 text_equals(shown, "{}") ? "" : " with ", text_equals(shown, "{}") ? "" : shown);
	JSON_EACH (test, json_get(run, "tests")) {
		if (json_get(test, "objection"))
			gate_object(gate, "%s: \"%s\" %s", json_text(test, "file"),
				    json_text(test, "name"), json_text(test, "objection"));
	}
	if (!clean && folder)
		gate_say("  see %s/report.html", folder);
	return 0;
}

/* A repair changes the scripts, so each round reads them afresh and starts its count again. */
static int run_round(struct gate *gate, struct error *err)
{
	const struct settings *settings = gate->settings;

	json_free_indirect(&gate->tests);
	json_free_indirect(&gate->results);
	gate->results = cJSON_CreateArray();
	json_set(gate->evidence, "runs", cJSON_CreateArray());
	json_set(gate->evidence, "problems", cJSON_CreateArray());
	if (!settings_flag(settings, SETTING_EXPORTED) &&
	    !(gate->tests = stages_parse(settings, settings->operands, true, err)))
		return -1;
	for (int number = 1; number <= settings_number(settings, SETTING_RUNS); number++) {
		if (run_once(gate, number, err) < 0)
			return -1;
	}
	return 0;
}

static int run_rounds(struct gate *gate, struct error *err)
{
	int64_t allowed = settings_number(gate->settings, SETTING_CONVERGE);

	for (int round = 0; run_round(gate, err) == 0; round++) {
		if (!has_problems(gate) || allowed == 0)
			return 0;
		if (round == allowed) {
			gate_object(gate, "cannot converge: still blocked after --converge %d",
				    round);
			return 0;
		}
		int repaired = converge_round(gate, err);
		if (repaired <= 0)
			return repaired;
	}
	return -1;
}

static cJSON *run_negative(struct gate *gate, char *file, struct error *err)
{
	const struct settings *settings = gate->settings;
	const char *url = settings_text(settings, SETTING_NEGATIVE_URL);
	AUTO_JSON cJSON *data = data_set_next(gate);
	AUTO_JSON cJSON *overrides = json_build("{var:%j}", data);
	char *const files[] = {file, NULL};

	if (reset_app(gate->settings, err) < 0)
		return NULL;
	if (!gate->tests)
		return playwright_run(settings, files, data,
				      url ? url : settings_text(settings, SETTING_BASE_URL), err);
	json_set_string(overrides, "base-url", url);
	AUTO_JSON cJSON *tests = stages_parse(settings, files, false, err);
	return tests ? stages_run_aside(gate->settings, tests, overrides, err) : NULL;
}

static int check_negative(struct gate *gate, char *file, struct error *err)
{
	AUTO_JSON cJSON *results = run_negative(gate, file, err);

	JSON_EACH (result, results) {
		AUTO_FREE char *objection = judge_negative(result);

		json_append(gate->evidence, "negatives", summarize(result, objection));
		gate_say("negative: %s",
			 objection ? "proves nothing" : "failed at its check, as it must");
		if (objection)
			gate_object(gate, "%s: \"%s\" %s", json_text(result, "file"),
				    json_text(result, "name"), objection);
		else
			gate_say("  %s: %s", json_text(result, "file"),
				 json_text(json_get(result, "failure"), "message"));
	}
	return results ? 0 : -1;
}

static int gather_evidence(struct gate *gate, struct error *err)
{
	if (run_rounds(gate, err) < 0)
		return -1;
	/* Red proves nothing about a script that is red anyway. */
	if (has_problems(gate))
		return 0;
	data_sets_judge(gate);
	JSON_EACH (file, settings_get(gate->settings, SETTING_NEGATIVE)) {
		if (check_negative(gate, file->valuestring, err) < 0)
			return -1;
	}
	if (settings_flag(gate->settings, SETTING_RACES) && late_answers_check(gate, err) < 0)
		return -1;
	return settings_flag(gate->settings, SETTING_FAULTS) ? faults_check(gate, err) : 0;
}

static int check_options(const struct settings *settings, struct error *err)
{
	bool exported = settings_flag(settings, SETTING_EXPORTED);

	if (settings->operand_count == 0)
		return error_set(err, EXIT_INVALID, "name the scripts to check");
	if (exported &&
	    (settings_flag(settings, SETTING_FAULTS) || settings_get(settings, SETTING_CONVERGE)))
		return error_set(err, EXIT_INVALID,
				 "--faults and --converge work on scripts, not with --exported");
	if (exported && settings_flag(settings, SETTING_RACES))
		return error_set(err, EXIT_INVALID,
				 "--races works on scripts, not with --exported");
	if (settings_get(settings, SETTING_NEGATIVE_URL) &&
	    !settings_get(settings, SETTING_NEGATIVE))
		return error_set(err, EXIT_INVALID, "--negative-url needs a --negative script");
	for (char **file = settings->operands; *file; file++) {
		if (text_equals(*file, "-"))
			return error_set(err, EXIT_INVALID, "the gate checks files, not stdin");
	}
	JSON_EACH (file, settings_get(settings, SETTING_NEGATIVE)) {
		if (!file_exists(file->valuestring))
			return error_system(err, EXIT_INVALID, "cannot read '%s'",
					    file->valuestring);
	}
	return 0;
}

static int write_evidence(const struct gate *gate, struct error *err)
{
	return file_write_json(settings_text(gate->settings, SETTING_REPORT), gate->evidence, 0666,
			       err);
}

/* "Not ready" is written first, so that an older "ready" cannot outlive a check that dies. */
static int decide(struct gate *gate, struct error *err)
{
	struct error unwritable;

	if (write_evidence(gate, err) < 0)
		return -1;
	if (gather_evidence(gate, err) < 0) {
		json_append(gate->evidence, "problems", cJSON_CreateString(err->text));
		write_evidence(gate, &unwritable);
		return -1;
	}
	bool ready = !has_problems(gate);
	json_set_bool(gate->evidence, "ready", ready);
	if (write_evidence(gate, err) < 0)
		return -1;
	gate_say("%s (evidence: %s)", ready ? "ready" : "not ready",
		 settings_text(gate->settings, SETTING_REPORT));
	return ready ? EXIT_PASSED : EXIT_FAILED;
}

int gate_check(const struct settings *settings, struct error *err)
{
	if (check_options(settings, err) < 0)
		return -1;
	AUTO_FREE char *now = clock_timestamp();
	struct gate gate = {
		.settings = settings,
		.evidence = json_build(
			"{version:%d, ready:%b, checked:%s, files:%J, exported:%b, reset:%b, "
			"problems:[]}",
			READINESS_VERSION, false, now,
			cJSON_CreateStringArray((const char *const *)settings->operands,
						settings->operand_count),
			settings_flag(settings, SETTING_EXPORTED),
			!!settings_get(settings, SETTING_RESET_CMD)),
	};

	interrupt_follow_wrapper();
	int code = decide(&gate, err);
	cJSON_Delete(gate.evidence);
	cJSON_Delete(gate.tests);
	cJSON_Delete(gate.results);
	return code;
}
