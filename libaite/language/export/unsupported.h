/* What flow-support has no way to honour. Each returns its name in the script, or NULL. */
#pragma once

#include "core/base/base.h"

char *unsupported_in_test(const cJSON *test);
char *unsupported_in_command(const cJSON *command);
