#include "repair/locate/wording.h"

#include <ctype.h>

#include "repair/locate/phrase.h"

static bool has_words_beyond(const char *phrase, const char *other)
{
	AUTO_FREE char *extra = phrase_without(phrase, other);

	return phrase_length(extra) > 0;
}

/* "Log out" is "Logout". */
static bool has_same_letters(const char *phrase, const char *other)
{
	for (;; phrase++, other++) {
		phrase += *phrase == ' ';
		other += *other == ' ';
		if (*phrase != *other || !*phrase)
			return *phrase == *other;
	}
}

bool wording_is_same(const char *was, const char *now)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);

	return phrase_length(before) ? has_same_letters(before, after) : text_equals(was, now);
}

int wording_words_added(const char *was, const char *now)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);
	const char *old_at = before;
	const char *new_at = after;
	const char *old_word;
	const char *new_word;
	size_t wanted = phrase_next(&old_at, &old_word);
	int added = 0;

	if (!wanted)
		return 0;
	for (size_t length; (length = phrase_next(&new_at, &new_word));) {
		if (length == wanted && memcmp(old_word, new_word, length) == 0)
			wanted = phrase_next(&old_at, &old_word);
		else
			added++;
	}
	return wanted ? 0 : added;
}

bool wording_shares_words(const char *was, const char *now)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);
	AUTO_FREE char *lost = phrase_without(before, after);

	return phrase_length(lost) < phrase_length(before);
}

/* The number at *cursor, spelt so that 1,200.00, 1.200,00 and 1200 agree, and 12.50 differs. */
static void add_number(struct buf *out, const char **cursor)
{
	const char *at = *cursor;

	buf_add_char(out, '#');
	for (;;) {
		size_t digits = strspn(at, "0123456789");

		buf_add(out, at, digits);
		at += digits;
		if ((*at != '.' && *at != ',') || !isdigit((unsigned char)at[1]))
			break;
		digits = strspn(++at, "0123456789");
		if (digits != 3 && strspn(at, "0") == digits)
			at += digits;
		else if (digits != 3)
			buf_add_char(out, '.');
	}
	buf_add_text(out, "# ");
	*cursor = at;
}

static bool is_currency(int32_t sign)
{
	return sign == '$' || (sign >= 0xa2 && sign <= 0xa5) || (sign >= 0x20a0 && sign <= 0x20c0);
}

static char *identifiers_of(const char *text)
{
	struct buf out = {0};

	for (const char *at = text; *at;) {
		const char *end = text_starts(at, "{{") ? strstr(at, "}}") : NULL;

		if (end) {
			buf_format(&out, "%.*s ", (int)(end + 2 - at), at);
			at = end + 2;
		} else if (isdigit((unsigned char)*at)) {
			add_number(&out, &at);
		} else {
			int32_t sign = text_next(&at);

			if (is_currency(sign))
				buf_format(&out, "U+%x ", (unsigned)sign);
		}
	}
	return buf_detach(&out);
}

bool wording_identifiers_differ(const char *was, const char *now)
{
	AUTO_FREE char *before = identifiers_of(was);
	AUTO_FREE char *after = identifiers_of(now);

	return has_words_beyond(before, after) || has_words_beyond(after, before);
}
