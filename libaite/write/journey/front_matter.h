/* The YAML between two "---" lines at the top of a journey. */
#pragma once

#include "core/base/base.h"

/*
 * Returns it as an object whose scalars are all strings, so that 370.00 stays as written, and
 * points *body past it. With no front matter the object is empty and *body is text.
 */
cJSON *front_matter_read(const char *text, const char **body, struct error *err);
/* Fails, suggesting the nearest, on a key that is not among the space-separated known ones. */
int front_matter_check_keys(const cJSON *mapping, const char *known, struct error *err);
/* The same, but only on a key that is nearly a known one. Others are the writer's own. */
int front_matter_check_typos(const cJSON *mapping, const char *known, struct error *err);
