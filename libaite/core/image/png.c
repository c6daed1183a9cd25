#include "core/image/png.h"

#include <png.h>

#include "core/base/file.h"

enum {
	MAX_PIXELS = 64 * 1024 * 1024,
	MAX_FILE_BYTES = 256 * 1024 * 1024,
};

static int unreadable(png_image *header, const char *why, struct error *err)
{
	error_set(err, EXIT_INVALID, "not a readable PNG: %s", why);
	png_image_free(header);
	return -1;
}

int png_decode(const struct buf *png, struct image *image, struct error *err)
{
	static const png_color white = {255, 255, 255};
	png_image header = {.version = PNG_IMAGE_VERSION};

	if (!png_image_begin_read_from_memory(&header, buf_text(png), png->length))
		return unreadable(&header, png->length ? header.message : "it is empty", err);
	size_t pixels = (size_t)header.width * header.height;
	if (pixels > MAX_PIXELS)
		return unreadable(&header, "it has over 64 megapixels", err);
	header.format = PNG_FORMAT_RGB;
	*image = (struct image){(int)header.width, (int)header.height,
				xcalloc(pixels, IMAGE_CHANNELS)};
	if (png_image_finish_read(&header, &white, image->pixels, 0, NULL))
		return 0;
	image_release(image);
	return unreadable(&header, header.message, err);
}

int png_encode(const struct image *image, struct buf *png, struct error *err)
{
	png_image header = {
		.version = PNG_IMAGE_VERSION,
		.width = image->width,
		.height = image->height,
		.format = PNG_FORMAT_RGB,
		.flags = PNG_IMAGE_FLAG_FAST,
	};
	png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
	AUTO_FREE char *bytes = xreallocarray(NULL, size, 1);

	if (!png_image_write_to_memory(&header, bytes, &size, 0, image->pixels, 0, NULL))
		return error_set(err, EXIT_OUTSIDE, "cannot make a PNG: %s", header.message);
	buf_truncate(png, 0);
	buf_add(png, bytes, size);
	return 0;
}

int png_load(const char *path, struct image *image, struct error *err)
{
	AUTO_BUF struct buf png = {0};

	if (file_read(path, MAX_FILE_BYTES, &png, err) < 0)
		return -1;
	return png_decode(&png, image, err) < 0 ? error_prefix(err, "%s", path) : 0;
}

int png_save(const char *path, const struct image *image, struct error *err)
{
	AUTO_BUF struct buf png = {0};

	if (png_encode(image, &png, err) < 0)
		return -1;
	return file_write(path, png.data, png.length, 0666, err);
}

int png_black_out(struct buf *png, const cJSON *boxes, struct error *err)
{
	AUTO_IMAGE struct image image = {0};

	if (!json_first(boxes))
		return 0;
	if (png_decode(png, &image, err) < 0)
		return -1;
	JSON_EACH (box, boxes) {
		struct rect rect;

		if (!rect_from_box(box, &rect))
			return error_set(err, EXIT_INVALID,
					 "a box to hide has no position or size");
		image_fill(&image, rect, 0x000000);
	}
	return png_encode(&image, png, err);
}
