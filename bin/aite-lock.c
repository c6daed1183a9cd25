/* Writes what green results have learned into the lock files beside their scripts. */
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/result.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "language/lock/lock.h"
#include "language/script/script.h"
#include "repair/lock/merge.h"
#include "triage/verdict/green.h"

static const char NAME[] = "aite-lock";

struct keeper {
	const struct settings *settings;
	cJSON *complaints; /* each is made once */
	enum exit_code worst;
};

static void learn(cJSON *lock, const void *result)
{
	lock_merge(lock, test_written_name(result), json_get(json_get(result, "learned"), "steps"));
	/* A test that was renamed or removed leaves. A script with errors says nothing of that. */
	AUTO_SCRIPT struct script script = {0};
	if (cJSON_GetArraySize(json_get(lock, "tests")) > 1 &&
	    script_parse_file(&script, json_text(result, "file")) == 0)
		lock_keep_only(lock, script.tests);
}

static int update_lock(const cJSON *result, struct error *err)
{
	const cJSON *learned = json_get(result, "learned");
	const char *script = json_text(result, "file");

	if (!learned || text_equals(script, "-") || !file_exists(script))
		return 0;
	if (json_int(learned, "version", 0) != LOCK_VERSION ||
	    !lock_steps_are_sound(json_get(learned, "steps")))
		return error_set(err, EXIT_INVALID,
				 "what %s learned is damaged, or from another version of aite",
				 script);
	return lock_update(script, learn, result, err);
}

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
	if (!settings_flag(keeper->settings, SETTING_FREEZE) && update_lock(result, &problem) < 0)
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

static int run(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *complaints = cJSON_CreateArray();
	struct keeper keeper = {settings, complaints, EXIT_PASSED};
	int code = filter_change("result", take_result, &keeper, err);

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
