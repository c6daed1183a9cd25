/*
 * A program's settings: flags first, then what the wrapper resolved (AITE_SETTINGS), then AITE_*
 * variables, then the config file, then the table's defaults.
 */
#pragma once

#include "core/base/base.h"

enum setting {
#define OPTION(id, ...) SETTING_##id,
#define OPTION_AGAIN(...)
#include "core/settings/options/all.def"
};

/* "base-url" */
const char *setting_name(enum setting setting);
/* For a name that the code puts together. An undeclared one is a bug, and aborts. */
enum setting setting_named(const char *name);

struct settings {
	cJSON *given;    /* what someone set, by option name */
	cJSON *defaults; /* of this program's options */
	char **operands; /* the arguments that are not options, ending in NULL */
	int operand_count;
	bool help;
	bool version;
};

/* `users` names the programs whose flags are accepted. argv[0] is passed over. */
int settings_load(struct settings *settings, const char *users, int argc, char **argv,
		  struct error *err);
void settings_release(struct settings *settings);
/* "AITE_SETTINGS=…", which hands these settings to a child. */
char *settings_export(const struct settings *settings);

/* A list is an array of strings, and pairs are an object. NULL when unset. */
const cJSON *settings_get(const struct settings *settings, enum setting setting);
const char *settings_text(const struct settings *settings, enum setting setting);
bool settings_flag(const struct settings *settings, enum setting setting);
/* A count, or a duration in milliseconds; 0 when unset. */
int64_t settings_number(const struct settings *settings, enum setting setting);
