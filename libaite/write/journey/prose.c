#include "write/journey/prose.h"

#include <ctype.h>
#include <math.h>

static const struct {
	const char *open;
	const char *close;
} quote_marks[] = {
	{"\"", "\""}, {"'", "'"}, {"`", "`"}, {"“", "”"},
	{"‘", "’"},   {"„", "“"}, {"«", "»"}, {"「", "」"},
};

static bool is_word_byte(char c)
{
	return isalnum((unsigned char)c) || c == '_';
}

/* An apostrophe has a letter on both sides, so it neither opens nor closes. */
const char *prose_quotation_end(const char *text, const char *at)
{
	if (at > text && is_word_byte(at[-1]))
		return NULL;
	for (size_t i = 0; i < COUNT_OF(quote_marks); i++) {
		if (!text_starts(at, quote_marks[i].open))
			continue;
		const char *end = at + strlen(quote_marks[i].open);
		while ((end = strstr(end, quote_marks[i].close))) {
			end += strlen(quote_marks[i].close);
			if (!is_word_byte(*end))
				return end;
		}
	}
	return NULL;
}

/* Puts the quotations in `quoted`, which may be NULL, and returns the rest of the text. */
static char *take_quotations(const char *text, cJSON *quoted)
{
	struct buf rest = {0};

	for (const char *at = text; *at;) {
		const char *end = prose_quotation_end(text, at);
		const char *inside = at;

		if (!end) {
			buf_add_char(&rest, *at++);
			continue;
		}
		text_next(&inside);
		/* Each pair's two marks have the same length. */
		AUTO_FREE char *value = xstrndup(inside, (end - inside) - (inside - at));
		if (quoted && *value)
			cJSON_AddItemToArray(quoted, cJSON_CreateString(value));
		buf_add_char(&rest, ' ');
		at = end;
	}
	return buf_detach(&rest);
}

cJSON *prose_quoted(const char *text)
{
	cJSON *quoted = cJSON_CreateArray();

	free(take_quotations(text, quoted));
	return quoted;
}

static bool joins_digits(const char *at)
{
	return (*at == '.' || *at == ',') && isdigit((unsigned char)at[1]);
}

cJSON *prose_numbers(const char *text)
{
	cJSON *numbers = cJSON_CreateArray();

	for (const char *at = text; *at;) {
		const char *end = at;

		while (is_word_byte(*end) || (end > at && joins_digits(end)))
			end++;
		AUTO_FREE char *word = xstrndup(at, end - at);
		if (*word && !word[strspn(word, "0123456789.,")])
			cJSON_AddItemToArray(numbers, cJSON_CreateString(word));
		at = end > at ? end : at + 1;
	}
	return numbers;
}

static char *comparable(const char *text)
{
	AUTO_FREE char *collapsed = text_collapse(text);

	return text_fold(collapsed);
}

/* Whether the place between at[-1] and at[0] is inside a word or a number. */
static bool splits_a_word(const char *text, const char *at)
{
	if (at == text)
		return false;
	if (is_word_byte(at[-1]) && is_word_byte(*at))
		return true;
	if (isdigit((unsigned char)at[-1]) && joins_digits(at))
		return true;
	return at - text > 1 && isdigit((unsigned char)at[-2]) && joins_digits(at - 1);
}

bool prose_has(const char *text, const char *phrase)
{
	AUTO_FREE char *haystack = comparable(text);
	AUTO_FREE char *needle = comparable(phrase);

	for (const char *at = haystack; *needle && (at = strstr(at, needle)); at++) {
		if (!splits_a_word(haystack, at) && !splits_a_word(haystack, at + strlen(needle)))
			return true;
	}
	return false;
}

bool prose_has_cue(const char *text, const char *phrases)
{
	AUTO_FREE char *unquoted = take_quotations(text, NULL);
	AUTO_FREE char *list = xstrdup(phrases);
	char *rest = list;

	for (const char *phrase; (phrase = strsep(&rest, "|"));) {
		if (prose_has(unquoted, phrase))
			return true;
	}
	return false;
}

/* The last mark is the decimal one, unless it is a comma before exactly three digits. */
static double amount_of(const char *number)
{
	AUTO_BUF struct buf plain = {0};

	for (const char *at = number; *at; at++) {
		bool last_mark = joins_digits(at) && !strpbrk(at + 1, ".,");

		if (isdigit((unsigned char)*at))
			buf_add_char(&plain, *at);
		else if (last_mark && (*at == '.' || strspn(at + 1, "0123456789") != 3))
			buf_add_char(&plain, '.');
	}
	return plain.length ? strtod(buf_text(&plain), NULL) : NAN;
}

bool prose_has_number(const char *text, const char *number)
{
	static const char *const names[] = {
		"zero|no|none|nothing|empty|unchanged|same",
		"one|once|single",
		"two|twice|both",
		"three",
		"four",
		"five",
		"six",
		"seven",
		"eight",
		"nine",
		"ten",
		"eleven",
		"twelve",
	};
	AUTO_JSON cJSON *numbers = prose_numbers(text);
	double amount = amount_of(number);

	JSON_EACH (written, numbers) {
		if (amount_of(written->valuestring) == amount)
			return true;
	}
	for (size_t i = 0; i < COUNT_OF(names); i++) {
		if ((double)i == amount)
			return prose_has_cue(text, names[i]);
	}
	return false;
}

static bool states_something(const char *text)
{
	return prose_has_cue(text,
			     "should|must|expect|expects|verify|ensure|assert|check that|"
			     "confirm that|make sure|see|sees|shows|says|reads|displays|appears|"
			     "disappears|contains|includes|becomes|remains|stays|is|are|has|gets|"
			     "goes down|goes up|answers") &&
	       !prose_has_cue(text, "if|until|that says|that reads|that contains|that shows|"
				    "that is|that are|that has|which|whose|who");
}

/* The first clause that states something. Quotations do not end a clause. */
const char *prose_claim(const char *sentence)
{
	const char *start = sentence;

	for (const char *at = sentence;; at++) {
		const char *closed = prose_quotation_end(sentence, at);

		if (closed)
			at = closed;
		if (*at && !text_starts(at, ", ") && !text_starts(at, "; ") &&
		    !text_starts(at, " and ") && !text_starts(at, " then "))
			continue;
		AUTO_FREE char *clause = xstrndup(start, at - start);
		if (states_something(clause))
			return start;
		if (!*at)
			return NULL;
		start = at + 1;
	}
}

bool prose_denies(const char *sentence)
{
	return prose_has_cue(sentence,
			     "no|not|never|none|nothing|nobody|neither|without|cannot|gone|absent|"
			     "hidden|missing|disappears|disappeared|isn't|aren't|doesn't|don't|"
			     "can't|won't|shouldn't|isn’t|aren’t|doesn’t|don’t|can’t|won’t|"
			     "shouldn’t");
}
