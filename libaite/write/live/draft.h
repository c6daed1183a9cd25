/* A script in the making: a `test` record that may also have `notes`, and steps still empty. */
#pragma once

#include "core/base/base.h"

/* The notes as comments, then the script. */
char *draft_text(const cJSON *draft);
/* The commands of the steps before `until`, in order. NULL takes every step. */
cJSON *draft_commands(const cJSON *draft, const cJSON *until);
/* Whether any address in it needs --base-url. */
bool draft_needs_base(const cJSON *draft);

/* The one test in a script's text, read as if it were at `path`. A wrong script fails. */
cJSON *draft_parse(const char *text, const char *path, struct error *err);
/* The steps of a few lines. Commands before any `step` line get a step with no `name`. */
cJSON *draft_parse_lines(const char *lines, const char *path, struct error *err);
