/* End the open browser, and forget its commands. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-close",
		.summary = "End the open browser, and forget its commands.",
		.run = verb_close,
	};

	return program_main(&program, argc, argv);
}
