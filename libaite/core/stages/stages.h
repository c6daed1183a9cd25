/*
 * Running tests from a program, through aite's own filters. Each is handed the settings with
 * `overrides` laid over them, and with retries, shards and the reset command taken out.
 */
#pragma once

#include "core/settings/settings.h"

/* The tests in these files, which end in NULL. A script's error is an error. */
cJSON *stages_parse(const struct settings *settings, char *const *files, bool select,
		    struct error *err);
/* Runs the tests under --strict, writes the report, and returns a result for each. */
cJSON *stages_run(const struct settings *settings, const cJSON *tests, const cJSON *overrides,
		  struct error *err);
/* The same for runs that may well fail: no report, no history, no lock. */
cJSON *stages_run_aside(const struct settings *settings, const cJSON *tests, const cJSON *overrides,
			struct error *err);
/* Pipes records through one of aite's programs, and returns the records that it wrote. */
cJSON *stages_filter(const struct settings *settings, const cJSON *overrides,
		     const char *const *argv, const cJSON *records, struct error *err);
