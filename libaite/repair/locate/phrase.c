#include "repair/locate/phrase.h"

#include "repair/locate/words.h"

char *phrase_from(const char *label)
{
	struct buf out = {0};

	buf_add_char(&out, ' ');
	for (const char *at = label; *at;) {
		int32_t letter = word_letter(text_next(&at));

		if (letter)
			text_add_codepoint(&out, letter);
		if ((!letter || !*at) && out.data[out.length - 1] != ' ')
			buf_add_char(&out, ' ');
	}
	return buf_detach(&out);
}

size_t phrase_next(const char **cursor, const char **word)
{
	*word = *cursor + strspn(*cursor, " ");
	size_t length = strcspn(*word, " ");
	*cursor = *word + length;
	return length;
}

int phrase_length(const char *phrase)
{
	const char *word;
	int count = 0;

	while (phrase_next(&phrase, &word))
		count++;
	return count;
}

/* What to look for in a phrase, given a listed word. Valid until the buffer is reused. */
static const char *pattern_of(const char *word, size_t length, struct buf *pattern)
{
	const char *first = word;
	bool has_no_spaces = text_next(&first) >= 0x3040;
	bool any_ending = word[length - 1] == '*';

	buf_truncate(pattern, 0);
	buf_add_text(pattern, has_no_spaces ? "" : " ");
	buf_add(pattern, word, length - any_ending);
	buf_add_text(pattern, has_no_spaces || any_ending ? "" : " ");
	for (char *gap = pattern->data; (gap = strchr(gap, '_'));)
		*gap = ' ';
	return pattern->data;
}

char *phrase_find(const char *phrase, const char *list)
{
	AUTO_BUF struct buf room = {0};
	const char *word;

	for (size_t length; (length = phrase_next(&list, &word));) {
		const char *pattern = pattern_of(word, length, &room);
		const char *found = strstr(phrase, pattern);

		if (!found)
			continue;
		const char *last = found + strlen(pattern) - 1;
		found += *found == ' ';
		return xstrndup(found, (size_t)(last - found) + strcspn(last, " "));
	}
	return NULL;
}

bool phrase_holds(const char *phrase, const char *list)
{
	AUTO_FREE char *found = phrase_find(phrase, list);

	return found != NULL;
}

static bool has_word(const char *phrase, const char *wanted, size_t wanted_length)
{
	const char *word;

	for (size_t length; (length = phrase_next(&phrase, &word));) {
		if (length == wanted_length && memcmp(word, wanted, wanted_length) == 0)
			return true;
	}
	return false;
}

char *phrase_without(const char *phrase, const char *other)
{
	struct buf out = {0};
	const char *word;

	buf_add_char(&out, ' ');
	for (size_t length; (length = phrase_next(&phrase, &word));) {
		if (!has_word(other, word, length))
			buf_format(&out, "%.*s ", (int)length, word);
	}
	return buf_detach(&out);
}

char *phrase_without_numbers(const char *label)
{
	char *phrase = phrase_from(label);
	char *kept = phrase;

	for (const char *at = phrase; *at; at++) {
		bool is_digit = *at >= '0' && *at <= '9';

		if (!is_digit && !(*at == ' ' && kept > phrase && kept[-1] == ' '))
			*kept++ = *at;
	}
	*kept = '\0';
	return phrase;
}
