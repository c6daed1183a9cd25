/* The one table of options. Flags, AITE_* variables, config keys and --help all come from it. */
#pragma once

#include "core/base/base.h"

enum option_kind {
	OPTION_FLAG,
	OPTION_TEXT,
	OPTION_PATH,          /* in a config file, relative to that file */
	OPTION_COUNT,         /* a whole number from `least` up */
	OPTION_COUNT_OR_AUTO, /* the same, or "auto", which reads as the number 0 */
	OPTION_AMOUNT,        /* a decimal number from 0 up */
	OPTION_DURATION,      /* stored in milliseconds */
	OPTION_CHOICE,        /* one of the words in `value`, which reads "a|b|c" */
	OPTION_SHARD,         /* "I/N" */
	OPTION_LIST,          /* repeatable text */
	OPTION_PAIRS,         /* repeatable K=V; an object in a config file */
};

struct option {
	const char *name;
	enum option_kind kind;
	const char *value; /* what --help calls the value */
	const char *users; /* the programs that take it, without "aite-", space-separated */
	const char *help;
	const char *fallback; /* the default, spelt as on the command line */
	const char *opposite; /* a flag that this one turns off */
	bool flag_only;       /* says what to do this once, so no variable or config key sets it */
	int least;
};

/* Ends with a row whose name is NULL. Programs that share no pipeline may reuse a name. */
extern const struct option option_table[];

/* Whether any of the space-separated users takes it. Every program takes --config. */
bool option_serves(const struct option *option, const char *users);
const struct option *option_find(const char *name, const char *users);
/* "base-url" gives "AITE_BASE_URL". */
char *option_variable(const struct option *option);

/* Checks text against the option's kind and stores it in values. Lists and pairs add up. */
int option_store(const struct option *option, const char *text, cJSON *values, struct error *err);
void option_print_help(FILE *out, const char *users);
