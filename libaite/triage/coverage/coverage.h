/* What a run's green tests meet, and never use or check. core/results/met.h describes the things.
 */
#pragma once

#include "core/settings/settings.h"

/* tally.c */
/* Reads a run's records on stdin. Returns the exit code, or -1. */
int coverage_tally(const struct settings *settings, struct error *err);

/* sheet.c */
/* The things are in order of page. */
int coverage_write_sheet(const char *path, const cJSON *things, const cJSON *left_out,
			 struct error *err);
