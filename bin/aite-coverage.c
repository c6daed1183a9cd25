/* Show what a suite meets, and never uses or checks. */
#include "core/settings/program.h"
#include "write/coverage/coverage.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-coverage",
		.operands = "FILE|FOLDER...",
		.summary = "Show the pages, controls and writes that a suite never uses or checks.",
		.details = "Runs each test, and counts those that pass. Exits 1 if none does.",
		.options = "coverage parse select browser drive",
		.run = verb_coverage,
	};

	return program_main(&program, argc, argv);
}
