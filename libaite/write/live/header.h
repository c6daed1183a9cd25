/* The header lines that `aite open` is given. */
#pragma once

#include "core/base/base.h"

/* The fields that they give a test. */
cJSON *header_parse(const char *lines, struct error *err);
