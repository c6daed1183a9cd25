/* Open a page in a browser that stays open, and outline it. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-open",
		.operands = "URL [LINE]...",
		.summary = "Open a page in a browser that stays open, and outline it.",
		.details =
			"It starts from a clean state, with an empty script. Each LINE is one of "
			"its header, such as 'device phone'. Go on with look, try and save.",
		.options = "open browser drive",
		.run = verb_open,
	};

	return program_main(&program, argc, argv);
}
