/* result → result, with a suggested verdict or a person's. */
#include "core/results/pictures.h"
#include "core/results/result.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "language/lock/cache.h"
#include "language/script/script.h"
#include "triage/verdict/green.h"
#include "triage/verdict/suggest.h"
#include "triage/verdict/verdict.h"

struct adviser {
	const struct settings *settings;
	struct lock_cache locks;
};

/* Only a green run puts a test in its lock. aite-exec reports a lock that cannot be read. */
static bool is_locked(struct lock_cache *locks, const cJSON *result)
{
	struct error unreadable;
	AUTO_JSON cJSON *lock = lock_cache_read(locks, result, &unreadable);

	return json_get(json_get(lock, "tests"), test_written_name(result)) != NULL;
}

/* Evidence that cannot be read makes a suggestion thinner, and never changes what a test did. */
static int suggest(cJSON *result, void *arg, struct error *err)
{
	struct adviser *adviser = arg;
	const struct settings *settings = adviser->settings;
	AUTO_JSON cJSON *green = NULL;
	bool looks_back = result_outcome(result) == OUTCOME_FAILED &&
			  !settings_flag(settings, SETTING_NO_LOCK);

	if (looks_back &&
	    green_load(settings_text(settings, SETTING_RESULTS), result, &green, err) < 0)
		program_say("aite-verdict", "the last green run is passed over: %s", err->text);
	suggest_verdict(result, green, looks_back && !green && is_locked(&adviser->locks, result));
	json_set(result, "green", json_steal(&green));
	if (pictures_gather_green(result, settings_text(settings, SETTING_RESULTS), err) < 0)
		program_say("aite-verdict", "the green run's pictures are left out: %s", err->text);
	return 0;
}

static int stamp(cJSON *result, void *settings, struct error *err)
{
	(void)err;
	if (result_outcome(result) == OUTCOME_FAILED || result_outcome(result) == OUTCOME_FLAKY)
		json_set(result, "verdict", verdict_new(settings_text(settings, SETTING_SET)));
	return 0;
}

static int run(const struct settings *settings, struct error *err)
{
	struct adviser adviser = {.settings = settings};

	if (settings_text(settings, SETTING_SET))
		return filter_change("result", stamp, (void *)settings, err);
	int code = filter_change("result", suggest, &adviser, err);
	lock_cache_release(&adviser.locks);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-verdict",
		.summary = "Suggest whether the app or the script is at fault, and say why.",
		.details =
			"It compares each failure with the test's last green run, with no model.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
