/* The shell command that runs one test again, as it was run. */
#pragma once

#include "run/suite/stage.h"

/* Secrets are masked only where a user gives values, so that the test is still found. */
char *repeat_command(const struct settings *settings, const cJSON *test, const struct mask *mask);
