#include "core/image/image.h"

#include <math.h>
#include <sys/param.h>

/* Far outside any picture, and far from overflowing an int. */
static int to_pixel(double position)
{
	return (int)fmax(-1e8, fmin(1e8, position));
}

bool rect_from_box(const cJSON *box, struct rect *rect)
{
	double x = json_number(box, "x", NAN);
	double y = json_number(box, "y", NAN);
	double far_x = x + json_number(box, "width", NAN);
	double far_y = y + json_number(box, "height", NAN);

	if (isnan(far_x) || isnan(far_y))
		return false;
	*rect = (struct rect){
		.left = to_pixel(floor(fmin(x, far_x))),
		.top = to_pixel(floor(fmin(y, far_y))),
		.right = to_pixel(ceil(fmax(x, far_x))),
		.bottom = to_pixel(ceil(fmax(y, far_y))),
	};
	return true;
}

struct rect rect_grow(struct rect rect, int by)
{
	return (struct rect){rect.left - by, rect.top - by, rect.right + by, rect.bottom + by};
}

struct rect rect_union(struct rect a, struct rect b)
{
	if (rect_is_empty(a))
		return b;
	return (struct rect){MIN(a.left, b.left), MIN(a.top, b.top), MAX(a.right, b.right),
			     MAX(a.bottom, b.bottom)};
}

struct rect rect_clip(struct rect rect, const struct image *image)
{
	return (struct rect){MAX(rect.left, 0), MAX(rect.top, 0), MIN(rect.right, image->width),
			     MIN(rect.bottom, image->height)};
}

bool rect_is_empty(struct rect rect)
{
	return rect.left >= rect.right || rect.top >= rect.bottom;
}

static uint8_t *pixel_at(const struct image *image, int x, int y)
{
	return image->pixels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;
}

void image_fill(struct image *image, struct rect rect, uint32_t colour)
{
	const uint8_t pixel[IMAGE_CHANNELS] = {colour >> 16, colour >> 8, colour};

	rect = rect_clip(rect, image);
	for (int y = rect.top; y < rect.bottom; y++) {
		for (int x = rect.left; x < rect.right; x++)
			memcpy(pixel_at(image, x, y), pixel, sizeof(pixel));
	}
}

void image_frame(struct image *image, struct rect rect, int thickness, uint32_t colour)
{
	struct rect out = rect_clip(rect_grow(rect, thickness), image);
	struct rect in = rect_grow(out, -thickness);

	if (rect_is_empty(out))
		return;
	image_fill(image, (struct rect){out.left, out.top, out.right, in.top}, colour);
	image_fill(image, (struct rect){out.left, in.bottom, out.right, out.bottom}, colour);
	image_fill(image, (struct rect){out.left, out.top, in.left, out.bottom}, colour);
	image_fill(image, (struct rect){in.right, out.top, out.right, out.bottom}, colour);
}

void image_crop(struct image *image, struct rect rect)
{
	rect = rect_clip(rect, image);
	size_t row = (size_t)(rect.right - rect.left) * IMAGE_CHANNELS;

	for (int y = rect.top; y < rect.bottom; y++)
		memmove(image->pixels + (y - rect.top) * row, pixel_at(image, rect.left, y), row);
	image->width = rect.right - rect.left;
	image->height = rect.bottom - rect.top;
}

void image_release(struct image *image)
{
	free(image->pixels);
	*image = (struct image){0};
}
