/* Have a model turn a journey into a script, and prove it green. */
#include "core/settings/program.h"
#include "write/author/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-author",
		.operands = "JOURNEY",
		.summary = "Have a model turn a journey into a script, and prove it green.",
		.details = "Green means that it passes `aite check --faults`.\n"
			   "Exits 1, writing nothing, when it needs a person.",
		.options = "author model browser drive",
		.run = verb_author,
	};

	return program_main(&program, argc, argv);
}
