/* Screenshots, and where things lie in them. */
#pragma once

#include "browser/look.h"

/* Appends the words that the tab's frames hold, in fields too, whether or not they show. */
enum call_end picture_words(struct browser *browser, struct tab *tab, struct buf *words);
/*
 * The tab as a PNG, or with `area` that box of its page. Every place where one of `secrets` (may
 * be NULL) shows is blacked out.
 */
enum call_end picture_take(struct browser *browser, struct tab *tab, const cJSON *area,
			   const cJSON *secrets, struct buf *png);
/* Turns boxes in the tab's picture into boxes in that of an area, which may be NULL. */
void picture_shift(cJSON *boxes, const cJSON *area);
/* {description, text, box?}, with the box in the picture's pixels. `reveal` scrolls it into view.
 */
enum call_end picture_locate(const struct look *look, const struct element *element, bool reveal,
			     cJSON **shown);
/* Turns an array of a frame's {x, y, width, height} into the picture's. */
enum call_end picture_lift(const struct look *look, const struct frame *frame, cJSON **boxes);
