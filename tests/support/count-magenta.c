/* usage: count-magenta PNG COLUMNS ROWS. Prints the magenta pixels in each cell, a line a cell. */
#include "core/image/png.h"

static int count_in(const struct image *image, struct rect cell)
{
	int count = 0;

	for (int y = cell.top; y < cell.bottom; y++) {
		for (int x = cell.left; x < cell.right; x++) {
			const uint8_t *rgb =
				image->pixels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;

			count += rgb[0] - rgb[1] > 60 && rgb[2] - rgb[1] > 60;
		}
	}
	return count;
}

int main(int argc, char **argv)
{
	AUTO_IMAGE struct image image = {0};
	struct error err = {0};
	int columns = argc == 4 ? (int)strtol(argv[2], NULL, 10) : 0;
	int rows = argc == 4 ? (int)strtol(argv[3], NULL, 10) : 0;

	if (columns < 1 || rows < 1 || png_load(argv[1], &image, &err) < 0) {
		fprintf(stderr, "usage: count-magenta PNG COLUMNS ROWS\n%s\n", err.text);
		return EXIT_INVALID;
	}
	for (int place = 0; place < columns * rows; place++) {
		int width = image.width / columns;
		int height = image.height / rows;
		int left = place % columns * width;
		int top = place / columns * height;

		printf("%d\n",
		       count_in(&image, (struct rect){left, top, left + width, top + height}));
	}
	return 0;
}
