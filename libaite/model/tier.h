/* Which options name the cheap and the strong model. */
#pragma once

#include "model/model.h"

struct tier_options {
	enum setting command;
	enum setting name;
	enum setting price;
};

/* The tier's own options if its model is set, else the other's. */
const struct tier_options *tier_serving(const struct settings *settings, enum model_tier tier);
/* NULL when the option is unset or empty. */
const char *model_setting(const struct settings *settings, enum setting option);
