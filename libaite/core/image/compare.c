#include "core/image/compare.h"

#include <sys/param.h>

enum {
	/* Of 255: rounding in gradients, shadows and scaled images. */
	UNSEEN = 6,
	/* On an edge, smoothing may move a pixel by this much of the contrast around it. */
	SMOOTHING_PERCENT = 40,
	/* What smoothing takes from one pixel, it gives to another this near. */
	SMOOTHING_REACH = 2,
};

static uint8_t *pixel(const struct image *image, int x, int y)
{
	return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * IMAGE_CHANNELS;
}

struct range {
	int least;
	int most;
};

static struct range range_around(const struct image *image, int x, int y, int channel)
{
	struct rect around = rect_clip((struct rect){x - 1, y - 1, x + 2, y + 2}, image);
	struct range range = {UINT8_MAX, 0};

	for (int row = around.top; row < around.bottom; row++) {
		for (int column = around.left; column < around.right; column++) {
			int value = pixel(image, column, row)[channel];

			range = (struct range){MIN(range.least, value), MAX(range.most, value)};
		}
	}
	return range;
}

/* Whether a pixel nearby has moved against `rise`. */
static bool is_made_up_for(const struct image *a, const struct image *b, int x, int y, int channel,
			   int rise)
{
	struct rect around = rect_grow((struct rect){x, y, x + 1, y + 1}, SMOOTHING_REACH);

	around = rect_clip(rect_clip(around, a), b);
	for (int row = around.top; row < around.bottom; row++) {
		for (int column = around.left; column < around.right; column++) {
			if ((pixel(b, column, row)[channel] - pixel(a, column, row)[channel]) *
				    rise <
			    0)
				return true;
		}
	}
	return false;
}

/* Thin text is all edge, so a new colour shows only in that its strokes gain or lose as a whole. */
static bool channel_differs(const struct image *a, const struct image *b, int x, int y, int channel)
{
	int was = pixel(a, x, y)[channel];
	int is = pixel(b, x, y)[channel];

	if (abs(is - was) <= UNSEEN)
		return false;
	struct range before = range_around(a, x, y, channel);
	struct range after = range_around(b, x, y, channel);
	int contrast = MIN(before.most - before.least, after.most - after.least);
	bool is_stroke = (was == before.least && is == after.least) ||
			 (was == before.most && is == after.most);

	return abs(is - was) * 100 > SMOOTHING_PERCENT * contrast ||
	       (is_stroke && !is_made_up_for(a, b, x, y, channel, is - was));
}

static bool differs(const struct image *a, const struct image *b, int x, int y)
{
	if (x >= MIN(a->width, b->width) || y >= MIN(a->height, b->height))
		return true;
	for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
		if (channel_differs(a, b, x, y, channel))
			return true;
	}
	return false;
}

long image_compare(const struct image *expected, const struct image *actual,
		   struct image *difference)
{
	long count = 0;

	difference->width = MAX(expected->width, actual->width);
	difference->height = MAX(expected->height, actual->height);
	difference->pixels =
		xcalloc((size_t)difference->width * (size_t)difference->height, IMAGE_CHANNELS);
	for (int y = 0; y < difference->height; y++) {
		for (int x = 0; x < difference->width; x++) {
			uint8_t *shown = pixel(difference, x, y);

			if (differs(expected, actual, x, y)) {
				shown[0] = UINT8_MAX;
				count++;
			} else {
				memset(shown, 192 + pixel(actual, x, y)[1] / 4, IMAGE_CHANNELS);
			}
		}
	}
	return count;
}
