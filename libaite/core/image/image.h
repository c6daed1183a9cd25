/* Pictures in memory, and drawing on them. */
#pragma once

#include "core/base/base.h"

/* Rows of RGB bytes, with no padding. Starts as {0}. */
struct image {
	int width;
	int height;
	uint8_t *pixels;
};

/* Whole pixels; `right` and `bottom` are the first ones outside. */
struct rect {
	int left;
	int top;
	int right;
	int bottom;
};

#define AUTO_IMAGE __attribute__((cleanup(image_release)))

enum {
	IMAGE_CHANNELS = 3
};

/* Every pixel that a {x, y, width, height} touches. False when box is not one. */
bool rect_from_box(const cJSON *box, struct rect *rect);
struct rect rect_grow(struct rect rect, int by);
struct rect rect_union(struct rect a, struct rect b);
struct rect rect_clip(struct rect rect, const struct image *image);
bool rect_is_empty(struct rect rect);

/* Colours are 0xRRGGBB. Whatever lies outside the image is left out. */
void image_fill(struct image *image, struct rect rect, uint32_t colour);
/* A frame around rect that leaves its inside alone, except at the image's edge. */
void image_frame(struct image *image, struct rect rect, int thickness, uint32_t colour);
/* Cuts the image down to rect, which must overlap it. */
void image_crop(struct image *image, struct rect rect);
void image_release(struct image *image);
