/* The secrets of one run, and hiding them. */
#pragma once

#include "core/base/base.h"

#define MASK_STAND_IN "••••"

/* Starts as {0}. */
struct mask {
	cJSON *secrets;   /* the values as given, an array of strings; NULL while there are none */
	cJSON *spellings; /* what is looked for: see secret/plain.h */
	cJSON *skeletons; /* long ones again, as letters and digits alone */
};

void mask_add(struct mask *mask, const char *secret);
/*
 * Replaces each secret by MASK_STAND_IN, however it is spelt: in any letter case or spacing, with
 * URL, form, JSON or HTML escapes, in hexadecimal, anywhere inside base64, or regrouped.
 */
char *mask_text(const struct mask *mask, const char *text);
/* Adds to the array `found` each piece of text that mask_text() would replace. */
void mask_find(const struct mask *mask, const char *text, cJSON *found);
/* Masks every string value in the tree, in place. */
void mask_json(const struct mask *mask, cJSON *value);
void mask_release(struct mask *mask);
