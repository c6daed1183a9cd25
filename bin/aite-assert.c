/* Check a statement about the open page, without acting on it. */
#include "core/settings/program.h"
#include "write/author/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-assert",
		.operands = "STATEMENT",
		.summary = "Check a statement about the open page, without acting on it.",
		.details = "A model writes the checks and aite runs them.\nExits 0 if it held, 1 "
			   "if it did not, and 2 if it could not be checked.",
		.options = "assert model drive",
		.run = verb_assert,
	};

	return program_main(&program, argc, argv);
}
