/*
 * jq computes with doubles, in which 9007199254740993 equals 9007199254740992. So each long whole
 * number of a body and its filter gets a double of its own, in the right order, to stand in for it.
 */
#pragma once

#include "core/base/base.h"

struct long_number {
	char *digits; /* without a sign */
	double stand_in;
};

/* Starts as {0}. */
struct long_numbers {
	struct long_number *all;
	size_t count;
};

void long_numbers_collect(struct long_numbers *numbers, const char *body, const char *filter);
/* The double that jq is given for a number. */
double long_numbers_stand_in(const struct long_numbers *numbers, const char *number, size_t length);
char *long_numbers_replace_in_body(const struct long_numbers *numbers, const char *body);
char *long_numbers_replace_in_filter(const struct long_numbers *numbers, const char *filter);
void long_numbers_release(struct long_numbers *numbers);
