#include "write/journey/labels.h"

/* In the singular, and without a leading "test". */
static const char *const names[] = {
	[PART_STEPS] = "|step|action|procedure|instruction|steps to reproduce|checklist|cleanup|",
	[PART_GIVEN] = "|precondition|pre-condition|prerequisite|pre-requisite|setup|set-up|"
		       "background|given|assumption|before you start|",
	[PART_EXPECTS] = "|expected|expect|expectation|expected result|expected outcome|result|"
			 "expected behaviour|expected behavior|outcome|acceptance criteria|then|"
			 "pass criteria|postcondition|post-condition|",
	[PART_NOTE] = "|note|description|summary|purpose|objective|goal|context|priority|severity|"
		      "owner|author|id|case id|component|module|environment|data|tag|reference|",
	[PART_TITLE] = "|title|test|case|case name|scenario|journey|",
};

static bool is_among(const char *list, const char *name, size_t length)
{
	AUTO_FREE char *entry = xformat("|%.*s|", (int)length, name);

	return list && strstr(list, entry);
}

enum part label_part(const char *words)
{
	AUTO_FREE char *folded = text_fold(words + strspn(words, "*_ "));
	const char *name = folded + (text_starts(folded, "test ") ? strlen("test ") : 0);
	size_t length = strlen(name);

	while (length && strchr("*_: ", name[length - 1]))
		length--;
	for (size_t part = 0; length && part < COUNT_OF(names); part++) {
		if (is_among(names[part], name, length) ||
		    (name[length - 1] == 's' && is_among(names[part], name, length - 1)))
			return (enum part)part;
	}
	return PART_UNNAMED;
}

enum part label_read(const char *line, const char **rest)
{
	size_t length = strcspn(line, ":");
	AUTO_FREE char *words = xstrndup(line, length);
	enum part part = label_part(words);

	if (part != PART_UNNAMED)
		*rest = line + length + strspn(line + length, ":*_ ");
	return part;
}

const char *label_role(enum part part)
{
	if (part == PART_GIVEN)
		return "given";
	return part == PART_EXPECTS ? "expects" : "does";
}
