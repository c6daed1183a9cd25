#include "language/check/decimal.h"

#include <openssl/bn.h>

#define DIGITS "0123456789"

enum {
	MAX_EXPONENT = 1000
};

/* `digits` times ten to the power of -scale. */
static char *spell(bool negative, const char *digits, long scale)
{
	AUTO_BUF struct buf padded = {0};

	for (long zeros = scale + 1; zeros > 0; zeros--)
		buf_add_char(&padded, '0');
	buf_add_text(&padded, digits);
	for (; scale < 0; scale++)
		buf_add_char(&padded, '0');
	const char *whole = padded.data;
	const char *end = padded.data + padded.length;
	const char *point = end - scale;
	while (whole + 1 < point && *whole == '0')
		whole++;
	while (end > point && end[-1] == '0')
		end--;
	bool zero = *whole == '0' && end == point;
	return xformat("%s%.*s%s%.*s", negative && !zero ? "-" : "", (int)(point - whole), whole,
		       end > point ? "." : "", (int)(end - point), point);
}

char *decimal_parse(const char *text)
{
	const char *whole = text + (*text == '-' || *text == '+');
	int whole_length = (int)strspn(whole, DIGITS);
	const char *fraction = whole + whole_length + (whole[whole_length] == '.');
	int scale = (int)strspn(fraction, DIGITS);
	const char *rest = fraction + scale;
	long exponent = 0;

	if (*rest == 'e' || *rest == 'E') {
		const char *power = rest + 1 + (rest[1] == '-' || rest[1] == '+');

		exponent = strtol(rest + 1, NULL, 10);
		if (strspn(power, DIGITS))
			rest = power + strspn(power, DIGITS);
	}
	if (*rest || whole_length + scale == 0 || exponent > MAX_EXPONENT ||
	    exponent < -MAX_EXPONENT)
		return NULL;
	AUTO_FREE char *digits = xformat("%.*s%.*s", whole_length, whole, scale, fraction);
	return spell(*text == '-', digits, scale - exponent);
}

static size_t scale_of(const char *number)
{
	const char *point = strchr(number, '.');

	return point ? strlen(point + 1) : 0;
}

/* The whole number that is `number` times ten to the power of scale. */
static BIGNUM *scaled(const char *number, size_t scale)
{
	AUTO_BUF struct buf digits = {0};
	BIGNUM *value = NULL;

	for (const char *at = number; *at; at++) {
		if (*at != '.')
			buf_add_char(&digits, *at);
	}
	for (size_t have = scale_of(number); have < scale; have++)
		buf_add_char(&digits, '0');
	if (!BN_dec2bn(&value, buf_text(&digits)))
		abort(); /* out of memory, or not a spelling from decimal_parse() */
	return value;
}

static char *combine(const char *a, const char *b,
		     int (*operation)(BIGNUM *, const BIGNUM *, const BIGNUM *))
{
	size_t scale = scale_of(a) > scale_of(b) ? scale_of(a) : scale_of(b);
	BIGNUM *left = scaled(a, scale);
	BIGNUM *right = scaled(b, scale);

	operation(left, left, right);
	char *digits = BN_bn2dec(left);
	char *outcome = spell(*digits == '-', digits + (*digits == '-'), (long)scale);
	OPENSSL_free(digits);
	BN_free(left);
	BN_free(right);
	return outcome;
}

char *decimal_add(const char *a, const char *b)
{
	return combine(a, b, BN_add);
}

char *decimal_subtract(const char *a, const char *b)
{
	return combine(a, b, BN_sub);
}

int decimal_compare(const char *a, const char *b)
{
	AUTO_FREE char *difference = decimal_subtract(a, b);

	return *difference == '-' ? -1 : !text_equals(difference, "0");
}
