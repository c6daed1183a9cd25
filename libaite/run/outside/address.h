/* Private to this folder: addresses as libcurl needs them. */
#pragma once

#include "core/base/base.h"

/* `reference` as seen from the page at `base`, which may be NULL. NULL when it is malformed. */
char *address_join(const char *base, const char *reference);
