/* Mend the line at which a script fails, and show the diff. */
#include "core/settings/program.h"
#include "write/mend/verb.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-repair",
		.operands = "[REQUEST|RESULTS|-]...",
		.summary = "Mend the line at which a script fails, and show the diff.",
		.details = "Takes repair requests, or files of results; with no operand, the "
			   "pending requests.\nIt tries the ranker, the cheap model, then the "
			   "strong one. Exits 1 when it halts.",
		.options = "repair model browser drive",
		.run = verb_repair,
	};

	return program_main(&program, argc, argv);
}
