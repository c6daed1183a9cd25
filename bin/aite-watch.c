/* Runs scripts, and again whenever one is saved. */
#include "core/settings/program.h"
#include "run/suite/watch.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-watch",
		.operands = "[FILE|FOLDER]...",
		.summary = "Run scripts, then rerun each one that is saved, until Ctrl-C.",
		.details = "`aite run --watch` is the same. A script also runs again when a "
			   "fragment of it,\n"
			   "or its `each` file, is saved. One Chrome serves all the runs.",
		.options = "parse select exec shot verdict lock report",
		.run = watch_scripts,
	};

	return program_main(&program, argc, argv);
}
