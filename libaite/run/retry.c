#include "run/retry.h"

#include "core/base/interrupt.h"
#include "core/stream/status.h"
#include "model/model.h"
#include "run/reset.h"
#include "run/result.h"

static bool has_subject(const cJSON *test, const char *kind)
{
	JSON_EACH (step, json_get(test, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_is(json_get(command, "subject"), "kind", kind))
				return true;
		}
	}
	return false;
}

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

cJSON *run_test(struct stage *stage, const cJSON *test)
{
	struct error err = {0};

	if (json_get(test, "skip"))
		return result_skipped(stage, test, json_text(test, "skip"));
	if (stage->halted)
		return result_skipped(stage, test, "--keep-open stopped at an earlier failure");
	if (has_subject(test, "looks") && !model_configured(stage->settings))
		return result_skipped(stage, test, "`verify looks:` needs a vision model");
	if (!has_commands(test)) {
		error_set(&err, EXIT_INVALID, "the test has no commands");
		return result_unrun(stage, test, &err);
	}
	cJSON *result = run_with_retries(stage, test);
	stage->halted = settings_flag(stage->settings, SETTING_KEEP_OPEN) &&
			status_is(result, STATUS_FAILED);
	return result;
}
