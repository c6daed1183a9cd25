/* result → result, with what came of running each failed test again in other ways. */
#include <unistd.h>

#include "core/base/interrupt.h"
#include "core/results/result.h"
#include "core/settings/program.h"
#include "core/stages/stages.h"
#include "core/stream/filter.h"
#include "language/lock/lock.h"
#include "run/suite/reset.h"
#include "triage/mend/diagnosis.h"

static cJSON *run_aside(const cJSON *test, const cJSON *overrides, void *arg, struct error *err)
{
	const struct settings *settings = arg;
	AUTO_JSON cJSON *tests = json_build("[%j]", test);
	AUTO_JSON cJSON *own = json_build("{freeze:true, jobs:%d}", 1);

	json_set_bool(own, "no-lock", settings_flag(settings, SETTING_NO_LOCK));
	json_merge(own, overrides);
	AUTO_JSON cJSON *results =
		reset_app(settings, err) < 0 ? NULL : stages_run_aside(settings, tests, own, err);
	return json_copy(json_first(results));
}

static cJSON *test_of(const struct settings *settings, const cJSON *result, struct error *err)
{
	char *const files[] = {(char *)json_text(result, "file"), NULL};
	AUTO_JSON cJSON *tests = stages_parse(settings, files, false, err);

	JSON_EACH (test, tests) {
		if (json_same_field(test, result, "name"))
			return json_copy(test);
	}
	if (tests)
		error_set(err, EXIT_INVALID, "%s no longer has this test", files[0]);
	return NULL;
}

static enum suspicion suspicion_of(const struct settings *settings)
{
	const char *word = settings_text(settings, SETTING_SUSPECT);

	if (!word)
		return SUSPECT_ANYTHING;
	return text_equals(word, "script") ? SUSPECT_SCRIPT : SUSPECT_RACE;
}

static cJSON *diagnose(const struct settings *settings, const cJSON *result)
{
	struct error err = {0};
	AUTO_JSON cJSON *test = test_of(settings, result, &err);

	if (!test)
		return json_build("{trials:[], trouble:%s}", err.text);
	AUTO_JSON cJSON *lock = settings_flag(settings, SETTING_NO_LOCK)
					? NULL
					: lock_read(json_text(result, "file"), &err);
	struct bench bench = {.test = test,
			      .result = result,
			      .lock = lock,
			      .run = run_aside,
			      .arg = (void *)settings,
			      .starts_afresh = starts_afresh(settings, test)};
	return diagnosis_make(&bench, suspicion_of(settings));
}

struct queue {
	const struct settings *settings;
	cJSON *records;
	bool has_ended;
};

static bool is_in_question(const struct settings *settings, const cJSON *record)
{
	bool is_outage = json_is(json_get(record, "suggestion"), "verdict", "environment");

	return record_is(record, "result") &&
	       (status_is(record, STATUS_FAILED) || status_is(record, STATUS_FLAKY)) &&
	       (!is_outage || suspicion_of(settings) != SUSPECT_ANYTHING);
}

/* A trial, and the reset before it, would disturb the tests that are still running. */
static int hold_or_pass(cJSON *record, void *arg, struct error *err)
{
	struct queue *queue = arg;

	queue->has_ended |= record_is(record, "end");
	if (!queue->has_ended && !is_in_question(queue->settings, record))
		return record_write(STDOUT_FILENO, record, err);
	cJSON_AddItemToArray(queue->records, json_copy(record));
	return 0;
}

static int run(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *records = cJSON_CreateArray();
	struct queue queue = {settings, records, false};
	struct audit audit = {0};
	int outcome = filter_each(STDIN_FILENO, &audit, hold_or_pass, &queue, err);

	audit_release(&audit);
	JSON_EACH (record, records) {
		if (outcome == 0 && !interrupt_pending() && is_in_question(settings, record))
			diagnosis_attach(record, diagnose(settings, record));
		if (record_write(STDOUT_FILENO, record, err) < 0)
			return -1;
	}
	return outcome < 0 ? -1 : (int)audit.worst_error;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-diagnose",
		.summary = "Find out by trials why each test failed.",
		.details =
			"Once its input has ended, it runs each failed test again: as it is, in "
			"real\n"
			"time, and with each mend that it can think of. A test that passes again "
			"is\n"
			"run with late answers. `aite run --diagnose` puts it after aite-verdict.",
		.options = "diagnose exec",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
