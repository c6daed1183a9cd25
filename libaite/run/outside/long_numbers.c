#include "run/outside/long_numbers.h"

#include <float.h>
#include <math.h>

#include "core/base/json_number.h"
#include "run/outside/json_source.h"

/* The first number of `text` at or after `from`, or NULL. */
typedef const char *number_finder(const char *text, const char *from, size_t *length);

static const char *next_in_body(const char *body, const char *from, size_t *length)
{
	(void)body;
	return json_number_next(from, length);
}

/* NULL unless the number is whole, long, and within a double's range. */
static char *long_digits(const char *number, size_t length)
{
	size_t sign = *number == '-';
	size_t count = length - sign;

	if (count <= DBL_DIG || count >= DBL_MAX_10_EXP || number[sign] == '0' ||
	    strspn(number + sign, "0123456789") < count)
		return NULL;
	return xstrndup(number + sign, count);
}

static int by_size(const void *left, const void *right)
{
	const char *a = ((const struct long_number *)left)->digits;
	const char *b = ((const struct long_number *)right)->digits;

	if (strlen(a) != strlen(b))
		return strlen(a) < strlen(b) ? -1 : 1;
	return strcmp(a, b);
}

static void collect(struct buf *found, const char *text, number_finder *next)
{
	size_t length;

	for (const char *at = text; (at = next(text, at, &length)); at += length) {
		struct long_number number = {.digits = long_digits(at, length)};

		if (number.digits)
			buf_add(found, &number, sizeof(number));
	}
}

void long_numbers_collect(struct long_numbers *numbers, const char *body, const char *filter)
{
	struct buf found = {0};
	double last = 0;

	collect(&found, body, next_in_body);
	collect(&found, filter, json_source_next_literal);
	if (!found.data)
		return;
	struct long_number *all = (struct long_number *)found.data;
	*numbers = (struct long_numbers){all, found.length / sizeof(*all)};
	qsort(all, numbers->count, sizeof(*all), by_size);
	for (size_t i = 0; i < numbers->count; i++) {
		if (i == 0 || by_size(&all[i - 1], &all[i]) != 0)
			last = fmax(strtod(all[i].digits, NULL), nextafter(last, INFINITY));
		all[i].stand_in = last;
	}
}

static const struct long_number *find(const struct long_numbers *numbers, const char *number,
				      size_t length)
{
	AUTO_FREE char *digits = numbers->count ? long_digits(number, length) : NULL;

	return digits ? bsearch(&(struct long_number){.digits = digits}, numbers->all,
				numbers->count, sizeof(*numbers->all), by_size)
		      : NULL;
}

double long_numbers_stand_in(const struct long_numbers *numbers, const char *number, size_t length)
{
	const struct long_number *known = find(numbers, number, length);

	if (!known)
		return strtod(number, NULL);
	return *number == '-' ? -known->stand_in : known->stand_in;
}

static char *replace(const struct long_numbers *numbers, const char *text, number_finder *next)
{
	struct buf out = {0};
	const char *rest = text;
	size_t length;

	for (const char *at = text; (at = next(text, at, &length)); at += length) {
		if (!find(numbers, at, length))
			continue;
		buf_format(&out, "%.*s%.0f", (int)(at - rest), rest,
			   long_numbers_stand_in(numbers, at, length));
		rest = at + length;
	}
	buf_add_text(&out, rest);
	return buf_detach(&out);
}

char *long_numbers_replace_in_body(const struct long_numbers *numbers, const char *body)
{
	return replace(numbers, body, next_in_body);
}

char *long_numbers_replace_in_filter(const struct long_numbers *numbers, const char *filter)
{
	return replace(numbers, filter, json_source_next_literal);
}

void long_numbers_release(struct long_numbers *numbers)
{
	for (size_t i = 0; i < numbers->count; i++)
		free(numbers->all[i].digits);
	free(numbers->all);
	*numbers = (struct long_numbers){0};
}
