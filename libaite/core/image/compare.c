#include "core/image/compare.h"

#include <sys/param.h>

enum {
	/* Of 255: rounding in gradients, shadows and scaled images. */
	UNSEEN = 6,
	/* On an edge, smoothing may move a pixel by this much of the contrast around it. */
	SMOOTHING_PERCENT = 40,
};

static uint8_t *pixel(const struct image *image, int x, int y)
{
	return image->pixels + ((size_t)y * (size_t)image->width + (size_t)x) * IMAGE_CHANNELS;
}

static int contrast_around(const struct image *image, int x, int y, int channel)
{
	struct rect around = rect_clip((struct rect){x - 1, y - 1, x + 2, y + 2}, image);
	int least = UINT8_MAX;
	int most = 0;

	for (int row = around.top; row < around.bottom; row++) {
		for (int column = around.left; column < around.right; column++) {
			int value = pixel(image, column, row)[channel];

			least = MIN(least, value);
			most = MAX(most, value);
		}
	}
	return most - least;
}

static bool differs(const struct image *a, const struct image *b, int x, int y)
{
	if (x >= MIN(a->width, b->width) || y >= MIN(a->height, b->height))
		return true;
	for (int channel = 0; channel < IMAGE_CHANNELS; channel++) {
		int gap = abs(pixel(a, x, y)[channel] - pixel(b, x, y)[channel]);

		if (gap > UNSEEN &&
		    gap * 100 > SMOOTHING_PERCENT * MIN(contrast_around(a, x, y, channel),
							contrast_around(b, x, y, channel)))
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
