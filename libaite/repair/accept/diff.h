/* The difference between two texts, as a unified diff that `patch -p0` reads. */
#pragma once

#include "core/base/base.h"

/* Prints nothing for equal texts. On a terminal, control characters are spelt out. */
int diff_print(FILE *out, const char *path, const char *before, const char *after,
	       struct error *err);
