#include "core/base/json_number.h"

#include <ctype.h>
#include <float.h>
#include <math.h>

enum {
	CJSON_LONGEST_NUMBER = 63
};

static const char DIGITS[] = "0123456789";
static const double WHOLE_LIMIT = 0x1p63;

static const char *after_string(const char *text)
{
	for (text++; *(text += strcspn(text, "\"\\")) == '\\';)
		text += text[1] ? 2 : 1;
	return text + (*text != '\0');
}

const char *json_number_next(const char *text, size_t *length)
{
	while (*text && *text != '-' && !isdigit((unsigned char)*text))
		text = *text == '"' ? after_string(text) : text + 1;
	*length = strspn(text, "+-.0123456789eE");
	return *text ? text : NULL;
}

static bool skip_digits(const char **at)
{
	size_t count = strspn(*at, DIGITS);

	*at += count;
	return count > 0;
}

bool json_number_is_valid(const char *text)
{
	const char *at = text + (*text == '-');

	if ((at[0] == '0' && isdigit((unsigned char)at[1])) || !skip_digits(&at))
		return false;
	if (*at == '.') {
		at++;
		if (!skip_digits(&at))
			return false;
	}
	if (*at != 'e' && *at != 'E')
		return !*at;
	at += at[1] == '+' || at[1] == '-' ? 2 : 1;
	return skip_digits(&at) && !*at;
}

static void print_double(struct buf *out, double value)
{
	char text[32];

	for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, value);
		if (strtod(text, NULL) == value)
			break;
	}
	buf_add_text(out, text);
}

void json_number_print(struct buf *out, const cJSON *number)
{
	const char *spelling = number->valuestring;
	double value = number->valuedouble;

	if (spelling && json_number_is_valid(spelling) && strtod(spelling, NULL) == value)
		buf_add_text(out, spelling);
	else if (!isfinite(value))
		buf_add_text(out, "null");
	else if (fabs(value) < WHOLE_LIMIT && value == (double)(long long)value)
		buf_format(out, "%lld", (long long)value);
	else
		print_double(out, value);
}

/* Most numbers are small and whole, and print as they were written. */
static bool needs_spelling(const char *number, size_t length)
{
	return length > DBL_DIG || strspn(number, DIGITS) < length ||
	       (*number == '0' && length > 1);
}

/* One `char *` for each number, in order; NULL where none is needed. */
static void collect_spellings(char *text, struct buf *spellings)
{
	size_t length;

	for (char *at = text; (at = (char *)json_number_next(at, &length)); at += length) {
		char *spelling = needs_spelling(at, length) ? xstrndup(at, length) : NULL;

		buf_add(spellings, (const void *)&spelling, sizeof(spelling));
		/* cJSON refuses one this long, so it is shown a zero. */
		if (length > CJSON_LONGEST_NUMBER && json_number_is_valid(spelling)) {
			memset(at, ' ', length);
			*at = '0';
		}
	}
}

/* Takes the spellings that it passes, and returns the first that it has not. */
static char **give_spellings(cJSON *value, char **next)
{
	if (cJSON_IsNumber(value)) {
		value->valuestring = *next;
		if (*next && strlen(*next) > CJSON_LONGEST_NUMBER)
			cJSON_SetNumberHelper(value, strtod(*next, NULL));
		return next + 1;
	}
	JSON_EACH (item, value)
		next = give_spellings(item, next);
	return next;
}

cJSON *json_number_parse_keeping(char *text, const char **fault)
{
	AUTO_BUF struct buf collected = {0};

	collect_spellings(text, &collected);
	char **spellings = (char **)collected.data;
	cJSON *value = cJSON_ParseWithOpts(text, fault, true);
	if (value && spellings)
		give_spellings(value, spellings);
	for (size_t i = 0; !value && spellings && i < collected.length / sizeof(*spellings); i++)
		free(spellings[i]);
	return value;
}
