/* Whether two pictures look alike. */
#pragma once

#include "core/image/image.h"

/*
 * Counts the pixels that differ by more than the smoothing of an edge explains. `difference` gets
 * a faint copy of `actual` with those in red. What only one picture covers differs.
 */
long image_compare(const struct image *expected, const struct image *actual,
		   struct image *difference);
