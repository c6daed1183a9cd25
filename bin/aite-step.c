/* Run the next command of the paused test. */
#include "core/settings/program.h"
#include "write/debug/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-step",
		.summary = "Run the next command of the paused test.",
		.details = "It reads the file again first. Exits 1 if the command fails.",
		.run = verb_step,
	};

	return program_main(&program, argc, argv);
}
