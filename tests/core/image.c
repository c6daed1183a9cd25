/* Blacking out, outlining and cropping, checked pixel by pixel. */
#include "check.h"

#include "core/base/file.h"
#include "core/image/compare.h"
#include "core/image/outline.h"
#include "core/image/png.h"

enum {
	GREY = 0x808080
};

static uint32_t colour_at(const struct image *image, int x, int y)
{
	const uint8_t *pixel = image->pixels + ((size_t)y * image->width + x) * IMAGE_CHANNELS;

	return (uint32_t)pixel[0] << 16 | pixel[1] << 8 | pixel[2];
}

static int count_colour(const struct image *image, uint32_t colour)
{
	int count = 0;

	for (int i = 0; i < image->width * image->height; i++)
		count += colour_at(image, i % image->width, i / image->width) == colour;
	return count;
}

static void make_grey(struct buf *png, int width, int height)
{
	AUTO_IMAGE struct image image = {width, height, xcalloc((size_t)width * height, 3)};
	struct error err;

	image_fill(&image, (struct rect){0, 0, width, height}, GREY);
	CHECK(png_encode(&image, png, &err) == 0);
}

/* How many pixels of a 20 by 10 picture the boxes turn black, or -1. */
static int blacked_out(const char *boxes_pattern)
{
	AUTO_JSON cJSON *boxes = json_build(boxes_pattern);
	AUTO_IMAGE struct image image = {0};
	AUTO_BUF struct buf png = {0};
	struct error err;

	make_grey(&png, 20, 10);
	if (png_black_out(&png, boxes, &err) < 0 || png_decode(&png, &image, &err) < 0)
		return -1;
	return count_colour(&image, 0);
}

static void test_black_out(void)
{
	CHECK(blacked_out("[]") == 0);
	CHECK(blacked_out("[{x:2, y:2, width:3, height:2}]") == 6);
	CHECK(blacked_out("[{x:2.9, y:2.9, width:0.2, height:0.2}]") == 4);
	CHECK(blacked_out("[{x:-5, y:-5, width:7, height:6}, {x:19, y:9, width:9, height:9}]") ==
	      3);
	CHECK(blacked_out("[{x:-1e30, y:-1e30, width:1e31, height:1e31}]") == 200);
	CHECK(blacked_out("[{x:50, y:50, width:5, height:5}]") == 0);
	CHECK(blacked_out("[{x:1, y:1}]") == -1);
}

static void test_damaged(void)
{
	AUTO_JSON cJSON *boxes = json_build("[{x:0, y:0, width:1, height:1}]");
	AUTO_BUF struct buf png = {0};
	struct error err;

	make_grey(&png, 20, 10);
	while (png.length > 0) {
		buf_truncate(&png, png.length / 2);
		CHECK(png_black_out(&png, boxes, &err) < 0);
	}
}

static void test_outline(const char *folder)
{
	AUTO_FREE char *path = path_join(folder, "a.png");
	AUTO_JSON cJSON *failure =
		json_build("{shot:%s, box:{x:900, y:600, width:100, height:40},"
			   "near:[{box:{x:800, y:600, width:50, height:40}}, {}]}",
			   path);
	AUTO_IMAGE struct image outlined = {0};
	AUTO_IMAGE struct image crop = {0};
	AUTO_BUF struct buf png = {0};
	struct error err;

	make_grey(&png, 1000, 700);
	CHECK(file_write(path, png.data, png.length, 0600, &err) == 0);
	CHECK(outline_failure(failure, path, &err) == 0);
	if (png_load(json_text(failure, "outlined"), &outlined, &err) < 0 ||
	    png_load(json_text(failure, "crop"), &crop, &err) < 0) {
		CHECK_TEXT(err.text, "");
		return;
	}
	CHECK(colour_at(&outlined, 896, 620) == 0xE11D48);
	CHECK(colour_at(&outlined, 998, 620) == 0xE11D48);
	CHECK(colour_at(&outlined, 796, 620) == 0xF59E0B);
	CHECK(colour_at(&outlined, 950, 620) == GREY);
	CHECK(crop.width < 800 && crop.height < 400);
	CHECK(count_colour(&crop, 0xE11D48) == count_colour(&outlined, 0xE11D48));
	CHECK(count_colour(&crop, 0xF59E0B) == count_colour(&outlined, 0xF59E0B));

	AUTO_JSON cJSON *outside =
		json_build("{shot:%s, box:{x:0, y:900, width:9, height:9}}", path);
	CHECK(outline_failure(outside, path, &err) == 0 && !json_get(outside, "crop"));
}

/* A thin upright stroke on white, and the pixel to its right. */
static struct image stroke(uint32_t colour, uint32_t beside)
{
	struct image image = {9, 9, xcalloc(81, IMAGE_CHANNELS)};

	image_fill(&image, (struct rect){0, 0, 9, 9}, 0xFFFFFF);
	image_fill(&image, (struct rect){4, 1, 5, 8}, colour);
	image_fill(&image, (struct rect){5, 1, 6, 8}, beside);
	return image;
}

static bool looks_the_same(struct image before, struct image after)
{
	AUTO_IMAGE struct image difference = {0};
	long count = image_compare(&before, &after, &difference);

	image_release(&before);
	image_release(&after);
	return count == 0;
}

static void test_compare(void)
{
	CHECK(looks_the_same(stroke(0x000000, 0xFFFFFF), stroke(0x303030, 0xCFCFCF)));
	CHECK(looks_the_same(stroke(0x000000, 0x808080), stroke(0x000000, 0xA0A0A0)));
	CHECK(!looks_the_same(stroke(0x2E7D32, 0xCBDECC), stroke(0x555555, 0xD4D4D4)));
	CHECK(!looks_the_same(stroke(0x333333, 0xFFFFFF), stroke(0x555555, 0xFFFFFF)));
}

int main(void)
{
	struct error err;
	AUTO_FREE char *folder = folder_make_temporary("aite-image-", &err);

	if (!folder)
		return 1;
	test_black_out();
	test_compare();
	test_damaged();
	test_outline(folder);
	folder_remove(folder);
	return check_finish();
}
