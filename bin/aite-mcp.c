/* Offer a live browser, and the running of scripts, as MCP tools on stdio. */
#include "core/settings/program.h"
#include "write/live/mcp.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-mcp",
		.summary =
			"Offer a live browser, and the running of scripts, as MCP tools on stdio.",
		.options = "mcp browser drive",
		.run = mcp_serve,
	};

	return program_main(&program, argc, argv);
}
