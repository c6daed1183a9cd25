#include "core/image/outline.h"

#include <sys/param.h>

#include "core/image/png.h"

enum {
	ELEMENT_COLOUR = 0xE11D48,
	PROPOSAL_COLOUR = 0x2563EB,
	NEAR_MISS_COLOUR = 0xF59E0B,
	HALO_COLOUR = 0xFFFFFF, /* so that the line shows on a page of its own colour */
	GAP = 2,
	LINE = 3,
	CROP_MARGIN = 48,
	/* What explains an element, its label or its heading, is mostly left of it or above it. */
	CROP_LEAD_LEFT = 140,
	CROP_LEAD_ABOVE = 140,
	CROP_LEAST_WIDTH = 720,
	CROP_LEAST_HEIGHT = 380,
};

/* Widens `marked` to take in what was drawn. */
static void outline(struct image *image, const cJSON *owner, uint32_t colour, struct rect *marked)
{
	struct rect rect;

	if (!rect_from_box(json_get(owner, "box"), &rect) || rect_is_empty(rect_clip(rect, image)))
		return;
	image_frame(image, rect_grow(rect, GAP - 1), LINE + 2, HALO_COLOUR);
	image_frame(image, rect_grow(rect, GAP), LINE, colour);
	*marked = rect_union(*marked, rect_clip(rect, image));
}

/* Grows a span about its middle, sliding it back inside 0..limit. */
static void widen(int *from, int *to, int least, int limit)
{
	int size = MIN(MAX(*to - *from, least), limit);

	*from = MAX(MIN((*from + *to - size) / 2, limit - size), 0);
	*to = *from + size;
}

static struct rect with_surroundings(struct rect marked, const struct image *image)
{
	struct rect crop = rect_grow(marked, CROP_MARGIN);

	crop.left -= CROP_LEAD_LEFT;
	crop.top -= CROP_LEAD_ABOVE;
	widen(&crop.left, &crop.right, CROP_LEAST_WIDTH, image->width);
	widen(&crop.top, &crop.bottom, CROP_LEAST_HEIGHT, image->height);
	return crop;
}

static char *path_of_copy(const char *path, const char *kind)
{
	size_t stem = strlen(path) - (text_ends(path, ".png") ? strlen(".png") : 0);

	return xformat("%.*s.%s.png", (int)stem, path, kind);
}

static int save_copy(cJSON *failure, const char *path, const char *kind, const struct image *image,
		     struct error *err)
{
	AUTO_FREE char *file = path_of_copy(path, kind);
	AUTO_FREE char *recorded = path_of_copy(json_text(failure, "shot"), kind);

	if (png_save(file, image, err) < 0)
		return -1;
	json_set_string(failure, kind, recorded);
	return 0;
}

int outline_failure(cJSON *failure, const char *path, struct error *err)
{
	AUTO_IMAGE struct image image = {0};
	const cJSON *proposal = json_get(failure, "proposal");
	struct rect marked = {0};

	if (!json_get(failure, "box") && !json_get(proposal, "box") &&
	    !json_first(json_get(failure, "near")))
		return 0;
	if (png_load(path, &image, err) < 0)
		return -1;
	JSON_EACH (miss, json_get(failure, "near"))
		outline(&image, miss, NEAR_MISS_COLOUR, &marked);
	outline(&image, failure, proposal ? PROPOSAL_COLOUR : ELEMENT_COLOUR, &marked);
	outline(&image, proposal, PROPOSAL_COLOUR, &marked);
	if (rect_is_empty(marked))
		return 0;
	if (save_copy(failure, path, "outlined", &image, err) < 0)
		return -1;
	image_crop(&image, with_surroundings(marked, &image));
	return save_copy(failure, path, "crop", &image, err);
}
