#include "repair/locate/wording.h"

#include <ctype.h>

#include "repair/locate/lexicon.h"
#include "repair/locate/phrase.h"

/* A phrase with one word for each set of synonyms, and no fillers. */
static char *meaning_of(const char *label)
{
	char *phrase = phrase_from(label);

	for (const char *const *list = lexicon_synonyms; *list; list++) {
		AUTO_FREE char *first = xstrndup(*list, strcspn(*list, " "));

		phrase = phrase_replace(phrase, *list, first);
	}
	return phrase_replace(phrase, lexicon_fillers, "");
}

static bool has_words_beyond(const char *phrase, const char *other)
{
	AUTO_FREE char *extra = phrase_without(phrase, other);

	return phrase_length(extra) > 0;
}

bool wording_equivalent(const char *was, const char *now)
{
	AUTO_FREE char *before = meaning_of(was);
	AUTO_FREE char *after = meaning_of(now);

	if (phrase_length(before) == 0)
		return strcasecmp(was, now) == 0;
	return !has_words_beyond(before, after) && !has_words_beyond(after, before);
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

static char *gained_grave_word(const char *was, const char *now, bool destroys)
{
	for (const struct grave_words *grave = lexicon_grave; grave->words; grave++) {
		if (grave->destroys != destroys || phrase_holds(was, grave->words) ||
		    phrase_holds(was, grave->excuses))
			continue;
		AUTO_FREE char *word = phrase_find(now, grave->words);
		if (word)
			return xformat("its label now says \"%s\"", word);
	}
	return NULL;
}

static bool gains(const char *was, const char *now, const char *list)
{
	return phrase_holds(now, list) && !phrase_holds(was, list);
}

static char *other_place(const char *was, const char *now, bool must_have_named_one)
{
	bool named_one = false;
	const char *gained = NULL;

	for (const char *const *list = lexicon_places; *list; list++) {
		named_one |= phrase_holds(was, *list);
		if (gains(was, now, *list))
			gained = *list;
	}
	if (!gained || (must_have_named_one && !named_one))
		return NULL;
	AUTO_FREE char *word = phrase_find(now, gained);
	return xformat("its label names another destination, \"%s\"", word);
}

/* Whether `other` has a word of `phrase` behind un-, de- or dis-, and `phrase` does not. */
static bool is_undone_in(const char *phrase, const char *other)
{
	const char *word;
	const char *at = phrase;

	for (int length; (length = (int)phrase_next(&at, &word));) {
		AUTO_FREE char *undone =
			xformat("un%.*s de%.*s dis%.*s", length, word, length, word, length, word);

		if (length > 2 && gains(phrase, other, undone))
			return true;
	}
	return false;
}

static bool is_opposite(const char *was, const char *now)
{
	for (const struct opposite_words *pair = lexicon_opposites; pair->one; pair++) {
		if ((phrase_holds(was, pair->one) && gains(was, now, pair->other)) ||
		    (phrase_holds(was, pair->other) && gains(was, now, pair->one)))
			return true;
	}
	return phrase_holds(was, lexicon_negations) != phrase_holds(now, lexicon_negations) ||
	       is_undone_in(was, now) || is_undone_in(now, was);
}

/* Whether both say "to" (or "from"…), and something else after it. */
static bool goes_elsewhere(const char *was, const char *now)
{
	const char *word;
	const char *at = lexicon_prepositions;

	for (int length; (length = (int)phrase_next(&at, &word));) {
		AUTO_FREE char *preposition = xformat(" %.*s ", length, word);
		const char *before = strstr(was, preposition);
		const char *after = strstr(now, preposition);

		if (before && after && has_words_beyond(before, now) &&
		    has_words_beyond(after, was))
			return true;
	}
	return false;
}

/* The capitalised words after the first, which may be names: "Message Ada", "Export CSV". */
static char *names_in(const char *label)
{
	AUTO_BUF struct buf names = {0};
	const char *word;

	phrase_next(&label, &word);
	for (size_t length; (length = phrase_next(&label, &word));) {
		if (!islower((unsigned char)*word) || memchr(word, '@', length))
			buf_format(&names, "%.*s ", (int)length, word);
	}
	return phrase_replace(meaning_of(buf_text(&names)), lexicon_common_nouns, "");
}

static bool is_destructive(const char *phrase)
{
	AUTO_FREE char *objection = gained_grave_word(" ", phrase, true);

	return objection != NULL;
}

/* The same sentence about something else: another name, or another thing to destroy. */
static bool has_other_object(const char *was_label, const char *now_label)
{
	AUTO_FREE char *was = meaning_of(was_label);
	AUTO_FREE char *now = meaning_of(now_label);
	AUTO_FREE char *lost = phrase_without(was, now);
	AUTO_FREE char *old_names = names_in(was_label);
	AUTO_FREE char *new_names = names_in(now_label);
	bool shares_words = phrase_length(lost) < phrase_length(was);

	if (!shares_words || phrase_length(lost) == 0 || !has_words_beyond(now, was))
		return false;
	return is_destructive(now) || goes_elsewhere(was, now) ||
	       (has_words_beyond(old_names, now) && has_words_beyond(new_names, was));
}

bool wording_shares_words(const char *was, const char *now)
{
	AUTO_FREE char *before = meaning_of(was);
	AUTO_FREE char *after = meaning_of(now);
	AUTO_FREE char *lost = phrase_without(before, after);

	return phrase_length(lost) < phrase_length(before);
}

bool wording_is_extended(const char *was, const char *now)
{
	AUTO_FREE char *before = meaning_of(was);
	AUTO_FREE char *after = meaning_of(now);
	AUTO_FREE char *lost = phrase_without(before, after);
	AUTO_FREE char *gained = phrase_without(after, before);
	const char *difference = phrase_length(lost) ? lost : gained;

	if (!wording_shares_words(was, now) || (phrase_length(lost) && phrase_length(gained)))
		return false;
	return !is_destructive(after) && !phrase_holds(difference, lexicon_prepositions) &&
	       !phrase_holds(difference, "and or then for");
}

char *wording_alarm(const char *was, const char *now)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);
	char *objection = gained_grave_word(before, after, true);

	return objection ? objection : other_place(before, after, true);
}

static char *objection_to(const char *was, const char *now, const char *qualifiers)
{
	AUTO_FREE char *before = phrase_from(was);
	AUTO_FREE char *after = phrase_from(now);
	char *objection;

	if ((objection = gained_grave_word(before, after, true)) ||
	    (objection = other_place(before, after, false)))
		return objection;
	if (wording_identifiers_differ(was, now))
		return xstrdup("its label has another number, amount or value");
	if (is_opposite(before, after))
		return xstrdup("its label now says the opposite");
	if (has_other_object(was, now) ||
	    (phrase_holds(before, qualifiers) != phrase_holds(after, qualifiers) &&
	     wording_shares_words(was, now)))
		return xstrdup("its label names something else");
	return gained_grave_word(before, after, false);
}

char *wording_objection(const char *was, const char *now)
{
	return objection_to(was, now, lexicon_qualifiers);
}

char *wording_field_objection(const char *was, const char *now)
{
	return objection_to(was, now, "");
}

bool wording_names_address(const char *was, const char *now, const char *address)
{
	AUTO_FREE char *said = phrase_replace(meaning_of(was), lexicon_pointers, "");
	AUTO_FREE char *known = xformat("%s %s", was, address);
	AUTO_FREE char *before = phrase_from(known);
	AUTO_FREE char *after = phrase_from(now);
	AUTO_FREE char *alarm = wording_alarm(known, now);
	AUTO_FREE char *old_label = phrase_from(was);

	if (!wording_shares_words(now, address) || wording_identifiers_differ(was, now))
		return false;
	/* "this form" never said what it was for, so nothing can contradict it. */
	if (*was && phrase_length(said) == 0)
		return true;
	AUTO_FREE char *grave = gained_grave_word(before, after, false);
	return !alarm && !grave && !is_opposite(old_label, after);
}
