/* A descriptor, read once into the form that is quick to compare. */
#pragma once

#include "repair/locate/words.h"

enum {
	PATH_STEPS_MAX = 48
};

struct path {
	int depth;
	uint32_t steps[PATH_STEPS_MAX]; /* "li[3]", from the element outwards */
};

/* Its strings are the descriptor's, and "" where that has none. */
struct profile {
	const char *tag, *id, *name, *class, *testid, *role, *type, *data, *icon, *xpath, *idxpath;
	bool is_button;
	bool is_sole;
	bool has_box;
	double x, y, width, height;
	uint32_t address; /* the link without its scheme, "www." and query; 0 for none */
	struct words caption, trigrams, alt, placeholder, section, record, neighbors;
	struct words id_words, class_words, address_words;
	struct words vocabulary; /* every word that the element says about itself */
	struct path path;
};

void profile_read(struct profile *profile, const cJSON *descriptor);
/* What a person would call the element: its label, else its text, placeholder or alt text. */
const char *descriptor_caption(const cJSON *descriptor);
/* Whether one lies inside the other and they are one thing to the eye, as a link and its <li>. */
bool descriptors_overlap(const cJSON *a, const cJSON *b);
/* In words, such as: button "Save" (#save) */
char *descriptor_phrase(const cJSON *descriptor);
