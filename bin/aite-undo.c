/* Take kept commands back out of the script. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-undo",
		.operands = "[COUNT]",
		.summary = "Take the last kept commands back out of the script.",
		.details = "The page and the app stay as those commands left them.",
		.options = "undo",
		.run = verb_undo,
	};

	return program_main(&program, argc, argv);
}
