/*
 * Firefox, over WebDriver BiDi. A process of its own, the interpreter, stands where Chrome would:
 * it hears the calls that this room makes, and tells of BiDi's events in the same words.
 */
#pragma once

#include "core/settings/settings.h"

enum {
	FIREFOX_WORDS = 4
};

/* The Firefox that the settings name, else the first on PATH. */
char *firefox_find(const struct settings *settings, struct error *err);
/* The interpreter's argv, as an array, for a Firefox with that profile. */
cJSON *firefox_command(const struct settings *settings, const char *profile, bool headless,
		       struct error *err);
/* The interpreter, on descriptors 3 and 4. `words` are those of firefox_command() after
 * "interpret". */
int firefox_interpret(char *const *words, struct error *err);
