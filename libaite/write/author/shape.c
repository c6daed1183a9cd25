#include "write/author/shape.h"

#include <ctype.h>

static const char *past(const char *at, char closing)
{
	for (at++; *at && *at != closing; at++)
		at += *at == '\\' && at[1];
	return at + (*at != '\0');
}

/* The end of the syntax at `at`, or `at` itself if that stands for its own letter. */
static const char *past_syntax(const char *at)
{
	if (text_starts(at, "{{"))
		return at;
	if (*at == '\\')
		return at + 1 + (at[1] != '\0');
	if (*at == '[' || *at == '{')
		return past(at, *at == '[' ? ']' : '}');
	if (text_starts(at, "(?"))
		return at + 2 + strspn(at + 2, "is:");
	return at + (strchr("^$.*+?()", *at) != NULL);
}

static char *spelt_out(const char *pattern)
{
	struct buf words = {0};

	for (const char *at = pattern; *at;) {
		const char *end = past_syntax(at);

		if (end > at) {
			buf_add_text(&words, " ");
		} else {
			end = text_starts(at, "{{") ? past(past(at, '}') - 1, '}') : at + 1;
			buf_add(&words, at, end - at);
		}
		at = end;
	}
	return buf_detach(&words);
}

static bool may_skip_a_part(const char *pattern)
{
	return strchr(pattern, '|') || strstr(pattern, ")?") || strstr(pattern, ")*") ||
	       strstr(pattern, "){0");
}

static bool has_letter(const char *text)
{
	while (*text && !isalpha((unsigned char)*text) && isascii(*text))
		text++;
	return *text != '\0';
}

char *shape_words(const char *pattern, struct error *err)
{
	AUTO_FREE char *words = spelt_out(pattern);

	if (strpbrk(words, "0123456789"))
		error_set(err, EXIT_FAILED,
			  "check a number with number:value, and not by a pattern");
	else if (has_letter(words) && may_skip_a_part(pattern))
		error_set(err, EXIT_FAILED,
			  "a pattern with words in it may have no other way to hold");
	else
		return xstrdup(has_letter(words) ? words : "");
	return NULL;
}
