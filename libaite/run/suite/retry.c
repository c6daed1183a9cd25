#include "run/suite/retry.h"

#include "core/base/interrupt.h"
#include "core/stream/status.h"
#include "model/model.h"
#include "run/evidence/result.h"
#include "run/execute.h"
#include "run/suite/reset.h"
#include "run/suite/script_scan.h"

static bool has_commands(const cJSON *test)
{
	const cJSON *steps = json_get(test, "steps");
	bool found = false;

	JSON_EACH (step, steps) {
		if (!cJSON_IsArray(json_get(step, "commands")))
			return false;
		found |= json_first(json_get(step, "commands")) != NULL;
	}
	return cJSON_IsArray(steps) && found;
}

static void note(cJSON *result, const char *sentence)
{
	json_append(result, "notes", cJSON_CreateString(sentence));
}

static bool prepare_rerun(const struct stage *stage, const cJSON *test, cJSON *result, bool wrote)
{
	struct pollfd interrupt = {interrupt_fd(), POLLIN, 0};
	struct error err = {0};

	if (wrote && !starts_afresh(stage->settings, test)) {
		note(result, "Not rerun: the test has written to the app, and has neither "
			     "--reset-cmd nor {{runid}} to start afresh.");
		return false;
	}
	if (poll(&interrupt, 1, (int)settings_number(stage->settings, SETTING_RETRY_PAUSE)) != 0)
		return false;
	if (reset_app(stage->settings, &err) == 0)
		return true;
	AUTO_FREE char *sentence = xformat("Not rerun: %s.", err.text);
	note(result, sentence);
	return false;
}

/* Adds an attempt's failure, if any. The latest few keep what a timeline needs of the way there. */
static void add_failure(cJSON *failures, const cJSON *result)
{
	enum {
		MOST_COURSES = 3
	};
	cJSON *failure = json_copy(json_get(result, "failure"));
	int count = cJSON_GetArraySize(failures);

	if (!failure)
		return;
	if (count >= MOST_COURSES)
		json_set(cJSON_GetArrayItem(failures, count - MOST_COURSES), "course", NULL);
	json_set(failure, "course",
		 json_build("{line:%j, runid:%j, base_url:%j, steps:%j, evidence:%j, bodies:%j, "
			    "snapshots:%j}",
			    json_get(result, "line"), json_get(result, "runid"),
			    json_get(result, "base_url"), json_get(result, "steps"),
			    json_get(result, "evidence"), json_get(result, "bodies"),
			    json_get(result, "snapshots")));
	cJSON_AddItemToArray(failures, failure);
}

static cJSON *run_with_retries(struct stage *stage, const cJSON *test)
{
	int64_t retries = settings_number(stage->settings, SETTING_RETRIES);
	bool wrote = false;
	cJSON *result = execute_test(stage, test, &wrote);

	for (int attempts = 2; attempts <= retries + 1; attempts++) {
		if (!status_is(result, STATUS_FAILED) || !prepare_rerun(stage, test, result, wrote))
			break;
		AUTO_JSON cJSON *earlier = result;
		result = execute_test(stage, test, &wrote);
		cJSON *failures = cJSON_DetachItemFromObjectCaseSensitive(earlier, "earlier");
		json_set(result, "earlier", failures ? failures : cJSON_CreateArray());
		add_failure(json_get(result, "earlier"), earlier);
		json_set_number(result, "attempts", attempts);
		if (status_is(result, STATUS_PASSED))
			status_set(result, STATUS_FLAKY);
	}
	return result;
}

static bool reset_between(const struct stage *stage, cJSON *result)
{
	struct error err = {0};

	if (!interrupt_pending() && reset_app(stage->settings, &err) == 0)
		return true;
	AUTO_FREE char *sentence = xformat("Not repeated further: %s.",
					   interrupt_pending() ? "interrupted" : err.text);
	note(result, sentence);
	return false;
}

/* The result is that of the last run that passed, or of the last if none did. */
static cJSON *run_repeatedly(struct stage *stage, const cJSON *test, int times)
{
	AUTO_JSON cJSON *failures = cJSON_CreateArray();
	cJSON *kept = NULL;
	int runs = 0;
	bool wrote = false;

	while (runs < times && !status_is(kept, STATUS_ERROR) &&
	       (!kept || reset_between(stage, kept))) {
		AUTO_JSON cJSON *result = execute_test(stage, test, &wrote);

		runs++;
		add_failure(failures, result);
		if (status_is(result, STATUS_FAILED) && status_is(kept, STATUS_PASSED))
			continue;
		cJSON_Delete(kept);
		kept = json_steal(&result);
	}
	int passed = runs - cJSON_GetArraySize(failures);
	json_set_number(kept, "attempts", runs);
	json_set(kept, "repeats", json_build("{runs:%d, passed:%d}", runs, passed));
	if (status_is(kept, STATUS_PASSED) && passed < runs) {
		AUTO_FREE char *sentence = xformat("It passed %d of %d runs.", passed, runs);

		status_set(kept, STATUS_FLAKY);
		json_set(kept, "earlier", json_steal(&failures));
		note(kept, sentence);
	}
	return kept;
}

cJSON *run_test(struct stage *stage, const cJSON *test)
{
	struct error err = {0};

	if (json_get(test, "skip"))
		return result_skipped(stage, test, json_text(test, "skip"));
	if (stage->halted)
		return result_skipped(stage, test, "--keep-open stopped at an earlier failure");
	if (test_has_subject(test, "looks") && !model_configured(stage->settings))
		return result_skipped(stage, test, "`verify looks:` needs a vision model");
	if (!has_commands(test)) {
		error_set(&err, EXIT_INVALID, "the test has no commands");
		return result_unrun(stage, test, &err);
	}
	int times = (int)settings_number(stage->settings, SETTING_REPEAT);
	cJSON *result =
		times > 1 ? run_repeatedly(stage, test, times) : run_with_retries(stage, test);
	stage->halted = settings_flag(stage->settings, SETTING_KEEP_OPEN) &&
			status_is(result, STATUS_FAILED);
	if (stage->halted && stage->kept_name)
		stage_hand_over(stage, result);
	return result;
}
