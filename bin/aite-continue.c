/* Go on with the paused test, as its file now stands. */
#include "core/settings/program.h"
#include "write/debug/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-continue",
		.summary = "Go on with the paused test, as its file now stands.",
		.details =
			"It runs to the next failure, which exits 1, or to the end, which closes "
			"the browser.\nExits 2 if a line that has already run was changed.",
		.run = verb_continue,
	};

	return program_main(&program, argc, argv);
}
