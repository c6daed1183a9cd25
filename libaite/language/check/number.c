#include "language/check/number.h"

#include <ctype.h>
#include <utf8proc.h>

#include "language/check/decimal.h"

#define DIGITS "0123456789"

/* What simplify() writes for characters whose kind is all that matters. */
enum {
	CURRENCY = '$',
	MINUS = '\1', /* U+2212, which is never a hyphen */
	LETTER = '\2',
	OTHER_NUMBER = '\3', /* ½ */
	MAX_DIGITS = 5000,
};

static const char comma_languages[] =
	"af az be bg bs ca cs da de el es et eu fi fo fr gl hr hu hy id is it ka kk ky lb lt lv mk "
	"nb nl nn no pl pt ro ru sk sl sq sr sv tr uk uz vi";
static const char point_regions[] = "de-ch de-li it-ch es-mx es-us es-419 es-do es-gt es-hn es-ni "
				    "es-pa es-pe es-pr es-sv";

static char decimal_mark_of(const char *language)
{
	AUTO_FREE char *tag = text_fold(language ? language : "");
	char *dash = strpbrk(tag, "-_");

	if (dash) {
		*dash = '-';
		dash[1 + strcspn(dash + 1, "-_")] = '\0';
		if (text_has_word(point_regions, tag))
			return '.';
		*dash = '\0';
	}
	return text_has_word(comma_languages, tag) ? ',' : '.';
}

/* Unicode keeps each script's digits in a run of ten, from zero. */
static char digit_of(int32_t codepoint)
{
	int32_t first = codepoint;

	while (utf8proc_category(first - 1) == UTF8PROC_CATEGORY_ND)
		first--;
	return (char)('0' + (codepoint - first) % 10);
}

/* One ASCII character that plays the same part in a number; 0 for one that plays none. */
static char simplify(int32_t codepoint)
{
	static const struct {
		int32_t codepoint;
		char simple;
	} marks[] = {{0x2212, MINUS}, {0x2010, '-'}, {0x2011, '-'},  {0x2012, '-'},  {0x2013, '-'},
		     {0xFE63, '-'},   {0xFF0D, '-'}, {0x2019, '\''}, {0x066C, '\''}, {0x066B, '.'},
		     {0xFF0E, '.'},   {0xFF0C, ','}, {0xFF08, '('},  {0xFF09, ')'},  {0x4E07, 'K'},
		     {0x5104, 'M'},   {0x4EBF, 'M'}};
	utf8proc_category_t category = utf8proc_category(codepoint);

	if (codepoint == '\n' || codepoint == '\t')
		return '\n';
	if (text_is_space(codepoint))
		return ' ';
	if (codepoint < 0x80)
		return (char)(codepoint < ' ' ? '?' : codepoint);
	for (size_t i = 0; i < COUNT_OF(marks); i++) {
		if (marks[i].codepoint == codepoint)
			return marks[i].simple;
	}
	if (category == UTF8PROC_CATEGORY_ND)
		return digit_of(codepoint);
	if (category == UTF8PROC_CATEGORY_SC)
		return CURRENCY;
	if (category == UTF8PROC_CATEGORY_CF)
		return 0;
	if (strchr("\xBC\xBD\xBE", codepoint < 0x100 ? codepoint : '?') ||
	    (codepoint >= 0x2150 && codepoint <= 0x215E))
		return OTHER_NUMBER;
	return category == UTF8PROC_CATEGORY_LL || category == UTF8PROC_CATEGORY_LU ? LETTER : '?';
}

static bool is_letter(char c)
{
	return isalpha((unsigned char)c) || c == LETTER;
}

/* Digits and the marks between them. A space joins only a group of exactly three. */
static const char *end_of_figures(const char *at)
{
	for (;;) {
		at += strspn(at, DIGITS);
		size_t next = *at ? strspn(at + 1, DIGITS) : 0;
		if (!(next && strchr(".,'", *at)) && !(next == 3 && *at == ' '))
			return at;
		at++;
	}
}

/* Threes, or the Indian twos with a final three, under one kind of mark. */
static bool is_grouped(const char *whole, size_t length)
{
	size_t first = strspn(whole, DIGITS);
	size_t middle = 0;

	if (first >= length)
		return true;
	if (first == 0 || first > 3 || *whole == '0')
		return false;
	for (size_t at = first; at < length;) {
		size_t group = strspn(whole + at + 1, DIGITS);

		if (whole[at] != whole[first])
			return false;
		at += 1 + group;
		if (at >= length)
			return group == 3;
		if (group != (middle ? middle : group) || (group != 3 && group != 2) ||
		    (group == 2 && (whole[first] != ',' || first > 2)))
			return false;
		middle = group;
	}
	return false;
}

/* Appends the figures as digits and a point. False when they are not one number. */
static bool read_figures(const char *figures, char decimal_mark, struct buf *out)
{
	const char *end = figures + strlen(figures);
	const char *point = end;

	while (point > figures && isdigit((unsigned char)point[-1]))
		point--;
	point = point > figures && strchr(".,", point[-1]) ? point - 1 : NULL;
	bool as_fraction = point && !memchr(figures, *point, point - figures) &&
			   is_grouped(figures, point - figures);
	bool as_whole = is_grouped(figures, end - figures);
	if (as_fraction && as_whole)
		as_fraction = *point == decimal_mark;
	for (const char *at = figures; at < end; at++) {
		if (isdigit((unsigned char)*at))
			buf_add_char(out, *at);
		else if (at == point && as_fraction)
			buf_add_char(out, '.');
	}
	return as_fraction || as_whole;
}

static const char *back_over_spaces(const char *text, const char *at)
{
	while (at > text && at[-1] == ' ')
		at--;
	return at;
}

/* Back over "$", "US$ " or "CHF ". */
static const char *back_over_currency(const char *text, const char *number)
{
	const char *end = back_over_spaces(text, number);
	bool symbol = end > text && end[-1] == CURRENCY;
	const char *start = end - symbol;

	while (start > text && isupper((unsigned char)start[-1]) && end - start < 3)
		start--;
	return symbol || end - start == 3 ? start : number;
}

/* "-3", "-$3", "$-3", "CHF-3" and "Balance: - 3", but not "COVID-19" or "Step - 3". */
static bool has_leading_minus(const char *text, const char *number)
{
	const char *amount = back_over_currency(text, number);
	const char *dash = back_over_spaces(text, amount) - 1;

	if (dash < text || *dash != '-')
		return dash >= text && *dash == MINUS;
	if (dash + 1 < amount) {
		const char *before = back_over_spaces(text, dash);

		return before == text || strchr(":=($\n", before[-1]);
	}
	const char *code = back_over_currency(text, dash);
	AUTO_FREE char *word = xstrndup(code, dash - code);
	return dash == text || !is_letter(dash[-1]) || text_has_word("CHF EUR USD GBP", word);
}

/* Accountants write a loss as "($3.00)" or "3.00-". "(3)" and "Buy ($3)" are not losses. */
static bool has_accounting_minus(const char *text, const char *number, const char *end)
{
	const char *amount = back_over_currency(text, number);
	const char *after = end + strspn(end, " $");
	bool is_money = strpbrk(text, "$.,");

	if ((*end == '-' || *end == MINUS) && (!end[1] || end[1] == ' '))
		return true;
	if (!is_money || amount == text || amount[-1] != '(' || *after != ')')
		return false;
	const char *before = back_over_spaces(text, amount - 1);
	return before == text || strchr(":=$", before[-1]);
}

static bool is_abbreviation(const char *after)
{
	const char *start = after + (*after == ' ');
	size_t length = 0;

	while (is_letter(start[length]))
		length++;
	AUTO_FREE char *word = xstrndup(start, length);
	return text_has_word("thousand million billion trillion Mio Mrd", word) ||
	       (start == after && text_has_word("k K M bn", word));
}

static const char *read_exponent(const char *at, struct buf *out)
{
	if (*at != 'e' && *at != 'E')
		return at;
	const char *digits = at + 1 + (at[1] == '-' || at[1] == '+');
	const char *end = digits + strspn(digits, DIGITS);
	if (end == digits || is_letter(*end))
		return at;
	buf_add(out, at, end - at);
	return end;
}

static enum number_reading read_simple(const char *text, char decimal_mark, char **number)
{
	const char *start = strpbrk(text, DIGITS);
	AUTO_BUF struct buf plain = {0};

	if (!start)
		return NUMBER_NONE;
	/* ".5" is a half, but "No.5" and "...5" are five. */
	if (start > text && strchr(".,", start[-1]) &&
	    (start - 1 == text || strchr(" -+$(\1", start[-2])))
		start--;
	const char *end = end_of_figures(start);
	AUTO_FREE char *figures = xstrndup(start, end - start);
	if (has_leading_minus(text, start) || has_accounting_minus(text, start, end))
		buf_add_char(&plain, '-');
	if (!read_figures(figures, decimal_mark, &plain) || plain.length > MAX_DIGITS)
		return NUMBER_SEVERAL;
	end = read_exponent(end, &plain);
	if (strpbrk(end, DIGITS) || strchr(text, OTHER_NUMBER))
		return NUMBER_SEVERAL;
	if (is_abbreviation(end))
		return NUMBER_ABBREVIATED;
	*number = decimal_parse(buf_text(&plain));
	return *number ? NUMBER_READ : NUMBER_NONE;
}

enum number_reading number_read(const char *text, const char *language, char **number)
{
	AUTO_BUF struct buf simple = {0};

	*number = NULL;
	while (*text) {
		char c = simplify(text_next(&text));

		if (c)
			buf_add_char(&simple, c);
	}
	return read_simple(buf_text(&simple), decimal_mark_of(language), number);
}
