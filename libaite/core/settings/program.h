/* What every main does: options, --help, --version, and one way of reporting an error. */
#pragma once

#include "core/settings/settings.h"

struct program {
	const char *name;     /* "aite-exec" */
	const char *operands; /* for the usage line, such as "FILE..."; NULL accepts none */
	const char *summary;  /* one line */
	const char *details;  /* more for --help; may be NULL */
	/* Whose rows of the option table it takes, such as "check exec"; NULL takes its own. */
	const char *options;
	/* Its stdout is records, so its errors travel there too and turn the pipeline red. */
	bool writes_records;
	/* Returns the exit code, or -1 with err filled. */
	int (*run)(const struct settings *settings, struct error *err);
};

int program_main(const struct program *program, int argc, char **argv);
/* Prints "NAME: message" on stderr, safe for a terminal. */
void program_say(const char *name, const char *format, ...) PRINTF_LIKE(2, 3);
