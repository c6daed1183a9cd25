/* Run commands in the open page, and keep those that work. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-try",
		.operands = "COMMAND...",
		.summary = "Run commands in the open page, and keep those that work.",
		.details = "Each COMMAND is one line of a script; - reads them from stdin.\nExits "
			   "1 at the first that fails.",
		.options = "try drive",
		.run = verb_try,
	};

	return program_main(&program, argc, argv);
}
