/* A pattern that a model may write for a value whose shape alone the journey gives. */
#pragma once

#include "core/base/base.h"

/*
 * The words that the pattern spells out, with a space for all else. Fails if it could hold without
 * them, or if it spells out a digit.
 */
char *shape_words(const char *pattern, struct error *err);
