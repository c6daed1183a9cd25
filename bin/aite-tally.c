/* result → met, coverage: what a run's green tests meet, and never use or check. */
#include "core/settings/program.h"
#include "triage/coverage/coverage.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-tally",
		.summary = "Add up the pages, controls and writes that a run's green tests met.",
		.details =
			"Reads the records of a run with --inventory. Exits 1 if no test passed.",
		.run = coverage_tally,
	};

	return program_main(&program, argc, argv);
}
