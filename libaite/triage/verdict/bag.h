/* Bags of words or lines, for comparing two pages in n log n. */
#pragma once

#include "core/base/base.h"

struct bag_item {
	char *text;
	int count;
};

/* Starts as {0}. */
struct bag {
	struct bag_item *items;
	size_t length;
	bool sorted;
};

#define AUTO_BAG __attribute__((cleanup(bag_release)))

void bag_add(struct bag *bag, const char *text);
/* Adds each run of letters and digits, in folded case. Text may be NULL. */
void bag_add_words(struct bag *bag, const char *text);
bool bag_has(struct bag *bag, const char *text);
/* Takes one out. False when none is left. */
bool bag_take(struct bag *bag, const char *text);
void bag_release(struct bag *bag);

/* The same words in their order, as an array. */
cJSON *words_of(const char *text);
bool has_digit(const char *text);
