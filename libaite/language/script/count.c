#include "language/script/count.h"

enum {
	MAX_COUNT = 100000000
};

bool bound_parse(const char *text, struct bound *bound)
{
	size_t sign = strchr("<>", *text) && *text ? 1 + (text[1] == '=') : 0;
	const char *digits = text + sign + (text[sign] == '+');
	long number = strtol(digits, NULL, 10);
	bool strict = sign == 1;

	if (!*digits || digits[strspn(digits, "0123456789")] || number > MAX_COUNT)
		return false;
	bound->least = *text == '<' ? 0 : number + strict;
	bound->most = *text == '>' ? BOUND_NONE : number - strict;
	return true;
}
