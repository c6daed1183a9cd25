/* result → result, with outlined and cropped copies of its failures' screenshots. */
#include "core/image/outline.h"
#include "core/results/pictures.h"
#include "core/settings/program.h"
#include "core/stream/filter.h"

/* A picture that cannot be drawn is said, and never changes what a test did. */
static void outline_or_say(const cJSON *result, cJSON *failure, const char *results)
{
	const char *shot = json_string(failure, "shot");
	struct error err;

	if (!shot)
		return;
	AUTO_FREE char *path = picture_find(result, shot, NULL, results);
	if (outline_failure(failure, path ? path : shot, &err) < 0)
		program_say("aite-shot", "no outline for '%s': %s", json_text(result, "name"),
			    err.text);
}

static int outline_result(cJSON *result, void *results, struct error *err)
{
	(void)err;
	outline_or_say(result, json_get(result, "failure"), results);
	JSON_EACH (failure, json_get(result, "earlier"))
		outline_or_say(result, failure, results);
	return 0;
}

static int run(const struct settings *settings, struct error *err)
{
	return filter_change("result", outline_result,
			     (void *)settings_text(settings, SETTING_RESULTS), err);
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-shot",
		.summary = "Add outlined and cropped copies of each failure's screenshot.",
		.details = "The element is outlined in red, a proposed repair in blue, and near "
			   "misses in amber.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
