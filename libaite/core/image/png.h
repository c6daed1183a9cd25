/* PNG bytes to pictures and back. */
#pragma once

#include "core/image/image.h"

int png_decode(const struct buf *png, struct image *image, struct error *err);
/* Replaces what png held. */
int png_encode(const struct image *image, struct buf *png, struct error *err);
int png_load(const char *path, struct image *image, struct error *err);
int png_save(const char *path, const struct image *image, struct error *err);

/*
 * Paints every pixel that a box touches black, in place. Boxes are [{x, y, width, height}] and may
 * be fractional or out of bounds. With none, the bytes are not even read. After a failure the
 * picture still shows what was to be hidden, and must not be written.
 */
int png_black_out(struct buf *png, const cJSON *boxes, struct error *err);
