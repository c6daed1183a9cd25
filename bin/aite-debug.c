/* Run a test to a line or to its failure, and pause it there. */
#include "core/settings/program.h"
#include "write/debug/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-debug",
		.operands = "FILE[:LINE]",
		.options = "debug exec",
		.summary = "Run a test to a line or to its failure, and pause it there.",
		.details = "On a terminal it gives a prompt. Otherwise it exits as `aite run` "
			   "would, and leaves\nthe test open for step, continue, look, try and "
			   "close. It writes no lock and no result.",
		.run = verb_debug,
	};

	return program_main(&program, argc, argv);
}
