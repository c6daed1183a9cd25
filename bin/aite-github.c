/* result → one GitHub issue for each failing script. */
#include "core/settings/program.h"
#include "triage/tracker/filer.h"

static int run(const struct settings *settings, struct error *err)
{
	return filer_run(&github_forge, settings, err);
}

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-github",
		.summary = "Keep one GitHub issue for each failing script.",
		.details = "It reads results on stdin, and the token from AITE_GITHUB_TOKEN.",
		.writes_records = true,
		.run = run,
	};

	return program_main(&program, argc, argv);
}
