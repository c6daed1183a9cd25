/* Where in the project's files the pieces of one script were written. */
#pragma once

#include "run/code/repository.h"

struct mark {
	int offset; /* in the script, in UTF-16 units */
	int file;   /* of the repository's */
	int line;   /* from 0 */
	int column;
};

/* Starts as {0}. */
struct chart {
	struct mark *marks; /* in order of offset */
	size_t count;
	cJSON *doubtful; /* the paths of files that may be in it too */
	bool is_known;   /* it has a source map, or is itself a file of the project's */
};

/* `map` may be NULL. */
void chart_draw(struct chart *chart, struct repository *repository, const char *url,
		const char *text, const cJSON *map);
/* The index of the first mark at or after that offset. */
size_t chart_seek(const struct chart *chart, int offset);
void chart_release(struct chart *chart);
