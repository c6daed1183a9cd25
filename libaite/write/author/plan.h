/* What a journey settles before any model is asked. */
#pragma once

#include "core/settings/settings.h"

/* The script at `path` with its header, fixtures and assertions, and an empty step a sentence. */
cJSON *plan_draft(const struct settings *settings, const cJSON *journey, const char *path,
		  struct error *err);
/* For an app with no page at "/": the first path that the journey names, or NULL. */
char *plan_other_start(const cJSON *journey);
int plan_print(const struct settings *settings, const cJSON *journey, struct error *err);
