/* aite-exec's work: `test` records on stdin; `run`, each `result`, and `end` on stdout. */
#pragma once

#include "core/settings/settings.h"

/* Returns -1, or the exit code that the results call for. */
int exec_stream(const struct settings *settings, struct error *err);
