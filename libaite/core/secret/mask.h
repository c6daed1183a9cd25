/* The secrets of one run, and hiding them. */
#pragma once

#include "core/base/base.h"
#include "core/secret/finder.h"

#define MASK_STAND_IN "••••"

/* Starts as {0}. */
struct mask {
	cJSON *secrets; /* its own values as given, an array of strings; NULL while there are none
			 */
	void *added;    /* the same, as a text set */
	struct finder spellings;  /* what is looked for: see secret/plain.h */
	struct finder skeletons;  /* long ones again, as letters and digits alone */
	const struct mask *wider; /* borrowed: its secrets are hidden too */
};

void mask_add(struct mask *mask, const char *secret);
/* These two count the wider mask's secrets as well. */
bool mask_is_empty(const struct mask *mask);
cJSON *mask_list(const struct mask *mask);
/*
 * Replaces each secret by MASK_STAND_IN, however it is spelt: in any letter case or spacing, with
 * URL, form, JSON or HTML escapes, in hexadecimal, anywhere inside base64, or regrouped.
 */
char *mask_text(const struct mask *mask, const char *text);
/* Whether the bytes from `start` to `end`, though they spell a secret, are no telling of it. */
typedef bool mask_excuse(const struct mask *mask, const char *text, size_t start, size_t end);
/* As mask_text(), for text that is partly aite's or the user's own. `excuse` may be NULL. */
char *mask_text_but(const struct mask *mask, const char *text, mask_excuse *excuse);
/* Adds to the array `found` each piece of text that mask_text() would replace. */
void mask_find(const struct mask *mask, const char *text, cJSON *found);
/* Masks every string value in the tree, in place. */
void mask_json(const struct mask *mask, cJSON *value);
void mask_release(struct mask *mask);
