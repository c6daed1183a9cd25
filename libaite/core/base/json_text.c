/* JSON from text. */
#include "core/base/json_number.h"

#include <ctype.h>

enum {
	ESCAPE_LENGTH = 6
};

/* The code unit of the \uXXXX at text, or -1. */
static long escaped_unit(const char *text)
{
	char digits[5] = {0};

	if (text[0] != '\\' || text[1] != 'u')
		return -1;
	for (int i = 0; i < 4; i++) {
		if (!isxdigit((unsigned char)text[2 + i]))
			return -1;
		digits[i] = text[2 + i];
	}
	return strtol(digits, NULL, 16);
}

static bool is_low_surrogate(long unit)
{
	return unit >= 0xDC00 && unit <= 0xDFFF;
}

/* Rewrites, in place, the escapes that cJSON mishandles. Returns a malformed one, or NULL. */
static const char *mend_escapes(char *text)
{
	for (char *at = strchr(text, '\\'); at && at[1]; at = strchr(at + 2, '\\')) {
		if (at[1] != 'u')
			continue;
		long unit = escaped_unit(at);
		bool high = unit >= 0xD800 && unit <= 0xDBFF;

		if (unit < 0)
			return at;
		if (high && is_low_surrogate(escaped_unit(at + ESCAPE_LENGTH)))
			at += ESCAPE_LENGTH;
		else if (unit == 0 || high || is_low_surrogate(unit))
			memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
	}
	return NULL;
}

/* What people most often put in JSON that does not belong there, or "". */
static const char *likely_cause(const char *text, const char *fault)
{
	static const char blanks[] = " \t\r\n";
	const char *near = fault > text ? fault - 1 : fault; /* cJSON may stop one byte late */
	const char *before = near;

	while (before > text && strchr(blanks, before[-1]))
		before--;
	if (!text[strspn(text, blanks)])
		return ": it is empty";
	if (text_starts(text + strspn(text, blanks), "```"))
		return ": remove the Markdown fence";
	if ((*near == ',' && *fault == ']') ||
	    (before > text && before[-1] == ',' && (*near == '}' || *fault == ']')))
		return ": remove the comma before the closing bracket";
	for (const char *at = near; at <= fault; at++) {
		if (*at == '#' || text_starts(at, "//") || text_starts(at, "/*"))
			return ": JSON has no comments";
		if (*at == '\'' || text_starts(at, "“"))
			return ": JSON needs straight double quotes";
	}
	return "";
}

static void explain(const char *text, const char *fault, struct error *err)
{
	int line = 1;
	const char *line_start = text;

	for (const char *at = text; at < fault; at++) {
		if (*at == '\n') {
			line++;
			line_start = at + 1;
		}
	}
	if (line == 1)
		error_set(err, EXIT_INVALID, "not valid JSON at column %td%s", fault - text + 1,
			  likely_cause(text, fault));
	else
		error_set(err, EXIT_INVALID, "not valid JSON at line %d, column %td%s", line,
			  fault - line_start + 1, likely_cause(text, fault));
}

cJSON *json_parse(const char *text, size_t length, struct error *err)
{
	AUTO_FREE char *clean = text_from_bytes(text, length);
	const char *fault = mend_escapes(clean);
	cJSON *value = fault ? NULL : json_number_parse_keeping(clean, &fault);

	if (!value)
		explain(clean, fault ? fault : clean, err);
	return value;
}
