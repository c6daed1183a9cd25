/* `aite look --html`: the elements that a target finds, or why it finds none. */
#pragma once

#include "write/live/live.h"

/* Returns an answer (see verbs.h) with {target, matches, elements, parts?}. Secrets are masked. */
cJSON *live_inspect(struct live *live, const char *target, struct error *err);
