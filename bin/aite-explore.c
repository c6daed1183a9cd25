/* Walk an app, and have a model propose and write the tests that it lacks. */
#include "core/settings/program.h"
#include "write/explore/explore.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-explore",
		.operands = "URL [SCRIPT|FOLDER...]",
		.summary =
			"Walk an app, and have a model propose and write the tests that it lacks.",
		.details = "The scripts say what is covered already. Exits 1 when an approved "
			   "journey\n"
			   "needs a person.",
		.options = "explore model browser drive",
		.run = verb_explore,
	};

	return program_main(&program, argc, argv);
}
