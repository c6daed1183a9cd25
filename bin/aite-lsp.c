/* A language server for scripts, on stdio. */
#include "core/settings/program.h"
#include "write/editor/server.h"

int main(int argc, char **argv)
{
	static const struct program program = {
		.name = "aite-lsp",
		.summary = "Serve an editor errors, completion and the last run, as a language "
			   "server.",
		.details = "It speaks the Language Server Protocol on stdin and stdout.",
		.run = server_run,
	};

	/* Each script has its own project's config, and a broken one must not end the server. */
	setenv("AITE_SETTINGS", "{}", 1);
	return program_main(&program, argc, argv);
}
