/* The readiness gate. */
#include "audit/readiness/gate.h"
#include "core/settings/program.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-check",
		.operands = "FILE|FOLDER...",
		.summary = "Decide whether scripts are ready to be trusted.",
		.details =
			"They are when three runs are clean: no retry, no skip and no repair. {n} "
			"in a\n"
			"--var stands for the run's number, and --reset-cmd runs before each run.\n"
			"Exits 0 when they are ready, and 1 when they are not.",
		.options = "check parse select exec model",
		.run = gate_check,
	};

	return program_main(&program, argc, argv);
}
