/* Finding a repair: by the ranker, then the cheap model, then the strong one. Nothing is written.
 */
#pragma once

#include "core/settings/settings.h"

/*
 * Returns {patch, by} when the patched test has passed, and otherwise {why}. Both have `rungs`,
 * [{rung, line, outcome, why?}]; `steps`, each step's state in the last run; and `usage`.
 */
cJSON *repair_climb(const struct settings *settings, const cJSON *result, struct error *err);
