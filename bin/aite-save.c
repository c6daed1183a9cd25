/* Write the commands that worked as a new script. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-save",
		.operands = "FILE",
		.summary = "Write the commands that worked as a new script.",
		.details = "It never overwrites a file. With - it prints the script.",
		.run = verb_save,
	};

	return program_main(&program, argc, argv);
}
