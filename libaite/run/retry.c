#include "run/retry.h"

#include "core/base/interrupt.h"
#include "core/stream/status.h"
#include "model/model.h"
#include "run/execute.h"
#include "run/reset.h"
#include "run/result.h"
#include "run/script_scan.h"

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

static bool starts_afresh(const cJSON *value)
{
	if (cJSON_IsString(value))
		return !text_equals(value->string, "source") &&
		       strstr(value->valuestring, "{{runid}}");
	for (const cJSON *child = value->child; child; child = child->next) {
		if (starts_afresh(child))
			return true;
	}
	return false;
}

static void note(cJSON *result, const char *sentence)
{
	json_append(result, "notes", cJSON_CreateString(sentence));
}

static bool prepare_rerun(const struct stage *stage, const cJSON *test, cJSON *result, bool wrote)
{
	struct pollfd interrupt = {interrupt_fd(), POLLIN, 0};
	struct error err = {0};

	if (wrote && !settings_text(stage->settings, SETTING_RESET_CMD) && !starts_afresh(test)) {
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
		json_set(result, "earlier", json_copy(json_get(earlier, "earlier")));
		json_append(result, "earlier", json_copy(json_get(earlier, "failure")));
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
		cJSON_AddItemToArray(failures, json_copy(json_get(result, "failure")));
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
