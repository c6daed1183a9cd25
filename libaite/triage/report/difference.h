/* Marking where two texts differ. */
#pragma once

#include "core/base/base.h"

/* Writes text as HTML, with <mark> around the words and signs that `other` does not share. */
void difference_write(FILE *out, const char *text, const char *other);
