/* How one move differs from its earlier self. */
#pragma once

#include "language/guard/moves.h"

/* Whether the two could be versions of one move. */
bool change_is_possible(const struct move *old, const struct move *new);
/* What got weaker, as the end of a sentence about the move; NULL when nothing did. */
const char *change_weakens(const struct move *old, const struct move *new);

/* Sets each move's partner, keeping their order. False when they are too far apart to pair. */
bool change_align(struct moves *old, struct moves *new);
