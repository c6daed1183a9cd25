#include "run/typed.h"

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

bool typed_arrived(const char *typed, const char *value, bool is_page_text)
{
	if (!is_page_text)
		return keeps_in_order(typed, value);
	AUTO_FREE char *wanted = text_collapse(typed);
	AUTO_FREE char *found = text_collapse(value);
	return keeps_in_order(wanted, found);
}
