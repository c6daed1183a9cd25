/* Outline the open page, with a ready target for each control. */
#include "core/settings/program.h"
#include "write/live/verbs.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-look",
		.summary = "Outline the open page, with a ready target for each control.",
		.details = "A line that starts with - has a target, which ends before any #.",
		.run = verb_look,
	};

	return program_main(&program, argc, argv);
}
