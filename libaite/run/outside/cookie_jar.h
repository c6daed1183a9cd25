/* Private to this folder: cookies between Chrome's shape and the lines of libcurl's jar. */
#pragma once

#include "core/base/base.h"

cJSON *cookie_jar_from_chrome(const cJSON *cookies);
/* Appends to `changes` what an answer's Set-Cookie headers did to the jar, in Chrome's shape. */
void cookie_jar_changes(const cJSON *before, const cJSON *after, const cJSON *headers,
			cJSON *changes);
