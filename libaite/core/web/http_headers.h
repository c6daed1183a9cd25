/* Headers are a cJSON object with lower-case names, in which a repeated name appears each time. */
#pragma once

#include "core/base/base.h"

/* Whether text can be a method or a header's name. */
bool http_is_token(const char *text, size_t length);
/* Adds a "Name: value" line, with or without its line end. False when it is not one. */
bool http_headers_add_line(cJSON *headers, const char *line, size_t length);
