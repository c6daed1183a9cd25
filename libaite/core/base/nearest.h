/* "Did you mean": the known word that is closest to a misspelt one. */
#pragma once

#include <stddef.h>

struct nearest {
	const char *word; /* the misspelt word; set this and zero the rest */
	const char *best; /* NULL until an offer comes close enough to suggest */
	size_t distance;
};

void nearest_offer(struct nearest *nearest, const char *known);
/* Edits between two texts, by byte and ignoring ASCII case; swapping neighbours is one edit. */
size_t edit_distance(const char *a, const char *b);
