#include "core/base/nearest.h"

#include <ctype.h>
#include <sys/param.h>

#include "core/base/base.h"

static bool same(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

size_t edit_distance(const char *a, const char *b)
{
	size_t width = strlen(b) + 1;
	AUTO_FREE size_t *rows = xcalloc(3 * width, sizeof(*rows));
	size_t *row = rows;

	for (size_t j = 0; j < width; j++)
		row[j] = j;
	for (size_t i = 1; a[i - 1]; i++) {
		const size_t *above = row;
		const size_t *two_above = rows + (i + 1) % 3 * width;

		row = rows + i % 3 * width;
		row[0] = i;
		for (size_t j = 1; j < width; j++) {
			row[j] = MIN(above[j], row[j - 1]) + 1;
			row[j] = MIN(row[j], above[j - 1] + !same(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same(a[i - 1], b[j - 2]) && same(a[i - 2], b[j - 1]))
				row[j] = MIN(row[j], two_above[j - 2] + 1);
		}
	}
	return row[width - 1];
}

void nearest_offer(struct nearest *nearest, const char *known)
{
	size_t length = strlen(known);
	size_t allowed = length / 3 + 1;

	if (strnlen(nearest->word, length + allowed + 1) > length + allowed)
		return;
	size_t distance = edit_distance(nearest->word, known);
	if (distance > allowed || distance >= length)
		return;
	if (!nearest->best || distance < nearest->distance) {
		nearest->best = known;
		nearest->distance = distance;
	}
}
