/* A moment's sketch, stroke by stroke. */
#pragma once

#include "core/base/base.h"

struct stroke {
	char kind[8]; /* fill, frame, picture, text or bold */
	int x, y, width, height;
	char colour[64];
	const char *words; /* the reader's, until its release */
};

struct sketch_reader {
	char *strokes;
	char *words;
	char *next_stroke;
	char *next_words;
};

#define AUTO_SKETCH __attribute__((cleanup(sketch_release)))

struct sketch_reader sketch_open(const cJSON *page);
/* In the order of painting. Returns false at the end. */
bool sketch_next(struct sketch_reader *reader, struct stroke *stroke);
void sketch_release(struct sketch_reader *reader);

bool stroke_is_text(const struct stroke *stroke);
/* The colours of a line of the page's text and of its ground; NULL if the sketch lacks the line. */
char *sketch_colours_of(const cJSON *page, const char *line);
