/* Have a model carry out a task in the open page, and verify it. */
#include "core/settings/program.h"
#include "write/author/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-do",
		.operands = "TASK",
		.summary = "Have a model carry out a task in the open page, and verify it.",
		.details = "Prints what the task asked for. Exits 1 when there is no verified "
			   "result.\nThe commands that did it are kept for aite save.",
		.options = "do model drive",
		.run = verb_do,
	};

	return program_main(&program, argc, argv);
}
