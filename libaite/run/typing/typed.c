#include "run/typing/typed.h"

#include <ctype.h>
#include <utf8proc.h>

#include "core/base/base.h"

static bool is_decoration(int32_t character)
{
	utf8proc_category_t category = utf8proc_category(character);

	return category >= UTF8PROC_CATEGORY_PC && category <= UTF8PROC_CATEGORY_CF;
}

static bool keeps_in_order(const char *typed, const char *value)
{
	while (*value) {
		const char *after = typed;
		int32_t found = text_next(&value);
		int32_t wanted = *typed ? text_next(&after) : -1;

		if (found == wanted || (text_is_space(found) && wanted == ' '))
			typed = after;
		else if (!is_decoration(found))
			return false;
	}
	return !*typed;
}

/* Letters and digits alone, with `between` after each run of them, which loses its leading zeros.
 */
static char *parts_of(const char *text, const char *between)
{
	AUTO_FREE char *folded = text_fold(text);
	struct buf parts = {0};
	bool in_part = false;

	for (const char *at = folded; *at;) {
		int32_t character = text_next(&at);

		if (*between && !in_part && character == '0' && isdigit((unsigned char)*at))
			continue;
		if (!is_decoration(character))
			text_add_codepoint(&parts, character);
		if (in_part && is_decoration(character))
			buf_add_text(&parts, between);
		in_part = !is_decoration(character);
	}
	buf_add_text(&parts, in_part ? between : "");
	return buf_detach(&parts);
}

static bool same_parts(const char *typed, const char *value, const char *between)
{
	AUTO_FREE char *wanted = parts_of(typed, between);
	AUTO_FREE char *found = parts_of(value, between);

	return text_equals(wanted, found);
}

bool typed_arrived(const char *typed, const char *value, const char *sort)
{
	AUTO_FREE char *wanted = text_collapse(typed);
	AUTO_FREE char *found = text_collapse(value);

	if (text_equals(sort, "code"))
		return text_equals(typed, value);
	if (text_equals(sort, "rich"))
		return text_equals(wanted, found);
	if (text_equals(sort, "segments"))
		return same_parts(typed, value, "/") || same_parts(typed, value, "");
	if (text_equals(sort, "slider"))
		return *value && strtod(typed, NULL) == strtod(value, NULL);
	return keeps_in_order(typed, value);
}

static int occurrences(const char *part, const char *text)
{
	AUTO_FREE char *collapsed = text_collapse(text);
	int count = 0;

	for (const char *at = collapsed; (at = strstr(at, part)); at += strlen(part))
		count++;
	return count;
}

bool typed_inserted(const char *typed, const char *before, const char *value)
{
	AUTO_FREE char *part = text_collapse(typed);

	return !*part || occurrences(part, value) > occurrences(part, before);
}

bool typed_among(const char *typed, const char *value)
{
	for (bool indents = true; *typed; typed++) {
		indents = *typed == '\n' || (indents && isspace((unsigned char)*typed));
		if (indents || *typed == '\t')
			continue;
		/* A completed word may come back in another case. */
		while (*value && tolower((unsigned char)*value) != tolower((unsigned char)*typed))
			value++;
		if (!*value++)
			return false;
	}
	return true;
}
