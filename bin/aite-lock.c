/* Writes what green results have learned into the lock files beside their scripts. */
#include <unistd.h>

#include "core/results/result.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "repair/lock/backlog.h"
#include "triage/verdict/green.h"

static const char NAME[] = "aite-lock";

struct keeper {
	const struct settings *settings;
	cJSON *complaints; /* each is made once */
	enum exit_code worst;
	struct backlog backlog;
};

/* A checkout that cannot be written to is no reason to fail; a lock that cannot be read is. */
static int complain(struct keeper *keeper, const struct error *problem, struct error *err)
{
	if (json_list_has(keeper->complaints, problem->text))
		return 0;
	cJSON_AddItemToArray(keeper->complaints, cJSON_CreateString(problem->text));
	if (problem->exit != EXIT_INVALID) {
		program_say(NAME, "%s; what this run learned is not kept", problem->text);
		return 0;
	}
	AUTO_JSON cJSON *record = record_from_error(NAME, problem);
	program_say(NAME, "%s", problem->text);
	keeper->worst = problem->exit;
	return record_write(STDOUT_FILENO, record, err);
}

static int keep_result(cJSON *result, void *arg, struct error *err)
{
	struct keeper *keeper = arg;
	struct error problem = {0};

	if (!result_is_green(result) || settings_flag(keeper->settings, SETTING_NO_LOCK))
		return 0;
	if (green_save(settings_text(keeper->settings, SETTING_RESULTS), result, &problem) < 0 &&
	    complain(keeper, &problem, err) < 0)
		return -1;
	if (!settings_flag(keeper->settings, SETTING_FREEZE) &&
	    backlog_add(&keeper->backlog, result, &problem) < 0)
		return complain(keeper, &problem, err);
	return 0;
}

static int take_result(cJSON *result, void *arg, struct error *err)
{
	const struct keeper *keeper = arg;
	int outcome = keep_result(result, arg, err);

	if (result_outcome(result) == OUTCOME_PASSED &&
	    !text_equals(settings_text(keeper->settings, SETTING_TRACE), "on"))
		green_drop_moments(result);
	return outcome;
}

static int write_backlog(struct keeper *keeper, struct error *err)
{
	struct error problem = {0};
	int outcome = 0;

	for (int written; (written = backlog_write_next(&keeper->backlog, &problem));) {
		if (written < 0 && complain(keeper, &problem, err) < 0)
			outcome = -1;
	}
	return outcome;
}

static int take_record(cJSON *record, void *keeper, struct error *err)
{
	if (record_is(record, "result"))
		return take_result(record, keeper, err);
	return record_is(record, "end") ? write_backlog(keeper, err) : 0;
}

static int run(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *complaints = cJSON_CreateArray();
	struct keeper keeper = {.settings = settings, .complaints = complaints};
	int code = filter_change(NULL, take_record, &keeper, err);

	/* A run that broke off has still learned what it did. */
	if (write_backlog(&keeper, code < 0 ? &(struct error){0} : err) < 0)
		return -1;
	return code == 0 ? (int)keeper.worst : code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = NAME,
		.summary = "Record what green results learned in their scripts' lock files.",
		.details = "Passes every record on. It also keeps each test's last green evidence, "
			   "for aite-verdict.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
