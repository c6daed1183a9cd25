/* Says what works on this machine, and how to mend what does not. */
#include "core/base/interrupt.h"
#include "core/settings/program.h"
#include "setup/doctor.h"

static int examine(const struct settings *settings, struct error *err)
{
	struct doctor doctor = {.settings = settings};

	interrupt_catch();
	examine_browser(&doctor);
	if (interrupt_pending())
		return error_set(err, EXIT_OUTSIDE, "interrupted");
	examine_settings(&doctor);
	if (doctor.problems)
		printf("\n%d problem%s.\n", doctor.problems, doctor.problems == 1 ? "" : "s");
	else
		puts("\nReady.");
	return (int)doctor.exit;
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-doctor",
		.summary = "Check Chrome, the extension, the display and the settings.",
		.details = "It says how to mend each problem, and exits 0 when there is none.",
		.options = "exec gitlab gitea github model",
		.run = examine,
	};

	return program_main(&program, argc, argv);
}
