/*
 * What nearly every file needs.
 *
 * Ownership, stated once for all of libaite: arguments are borrowed unless a comment says "takes".
 * A returned `char *` or `cJSON *` belongs to the caller; a returned `const` pointer is borrowed.
 * A function that can fail returns -1 (or NULL) and fills its `struct error`.
 */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/alloc.h"
#include "core/base/buf.h"
#include "core/base/clock.h"
#include "core/base/error.h"
#include "core/base/json.h"
#include "core/base/text.h"
