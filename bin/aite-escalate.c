/* result → result: holds young failures back, and hands lasting ones to a command. */
#include "core/settings/program.h"
#include "core/stream/filter.h"
#include "triage/tracker/escalate.h"

struct progress {
	struct escalation escalation;
	int troubles;
};

/* One failure that cannot be handed over must not keep the rest from the tracker. */
static int handle(cJSON *result, void *arg, struct error *err)
{
	struct progress *progress = arg;

	if (escalate(&progress->escalation, result, err) < 0) {
		program_say("aite-escalate", "%s", err->text);
		progress->troubles++;
	}
	return 0;
}

static int run(const struct settings *settings, struct error *err)
{
	struct progress progress = {
		.escalation = {settings_text(settings, SETTING_RESULTS),
			       settings_number(settings, SETTING_FILE_AFTER),
			       settings_text(settings, SETTING_ON_FAILURE)},
	};
	int code = filter_change("result", handle, &progress, err);

	if (code >= 0 && progress.troubles)
		return error_set(err, EXIT_OUTSIDE, "%d of the failures could not be escalated",
				 progress.troubles);
	return code;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-escalate",
		.summary = "Hold new failures back for a time, then hand them to a command.",
		.details =
			"The command gets the result on stdin, and FAILED_TEST, FAILED_FILE and\n"
			"FAILED_BECAUSE in its environment. A held failure opens no issue.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
