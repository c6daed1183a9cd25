/* The commands of this installation: its pipelines and its aite-* programs. */
#pragma once

#include "core/base/base.h"

/* Their names, sorted, each once. */
cJSON *commands_list(void);
/* One line on what `aite NAME` does, from the command itself; "" when it does not say. */
char *command_summary(const char *name);
