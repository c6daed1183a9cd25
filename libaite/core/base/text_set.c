#include "core/base/text_set.h"

#include <search.h>

#include "core/base/base.h"

static int compare(const void *a, const void *b)
{
	return strcmp(a, b);
}

bool text_set_has(void *const *set, const char *text)
{
	return tfind(text, set, compare) != NULL;
}

bool text_set_add(void **set, const char *text)
{
	if (text_set_has(set, text))
		return false;
	tsearch(xstrdup(text), set, compare);
	return true;
}

/* A node of the tree starts with its key. */
void text_set_release(void **set)
{
	while (*set) {
		char *text = *(char **)*set;

		tdelete(text, set, compare);
		free(text);
	}
}
