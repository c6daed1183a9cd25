/* aite.config.json: option names as keys, and an optional "version". */
#pragma once

#include "core/base/base.h"

enum {
	CONFIG_VERSION = 1
};

/* The nearest aite.config.json from here up to the top of the repository, or NULL. */
char *config_find(void);
int config_read(const char *path, cJSON *values, struct error *err);
/* "base-url", "base_url" and "baseUrl" are one key. */
bool config_same_key(const char *a, const char *b);
