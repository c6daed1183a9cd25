#include "core/secret/plain.h"

#include <ctype.h>
#include <utf8proc.h>

/* Appends what the escape at text stands for, and returns its length; 0 when it is none. */
typedef size_t escape_reader(const char *text, struct buf *out);

static long read_hex(const char *text, size_t count)
{
	char digits[5] = {0};

	for (size_t i = 0; i < count; i++) {
		if (!isxdigit((unsigned char)text[i]))
			return -1;
		digits[i] = text[i];
	}
	return strtol(digits, NULL, 16);
}

static size_t add_character(struct buf *out, long codepoint, size_t length)
{
	if (codepoint <= 0 || codepoint > 0x10FFFF || !utf8proc_codepoint_valid((int32_t)codepoint))
		return 0;
	text_add_codepoint(out, (int32_t)codepoint);
	return length;
}

static size_t read_url_escape(const char *text, struct buf *out)
{
	long byte = read_hex(text + 1, 2);

	if (byte <= 0)
		return 0;
	buf_add_char(out, (char)byte);
	return 3;
}

static size_t read_json_escape(const char *text, struct buf *out)
{
	static const char letters[] = "\"'\\/bfnrt";
	static const char meanings[] = "\"'\\/\b\f\n\r\t";
	const char *letter = text[1] ? strchr(letters, text[1]) : NULL;

	if (letter)
		return add_character(out, meanings[letter - letters], 2);
	if (text[1] == 'x')
		return add_character(out, read_hex(text + 2, 2), 4);
	long unit = text[1] == 'u' ? read_hex(text + 2, 4) : -1;
	if (unit < 0xD800 || unit > 0xDBFF || !text_starts(text + 6, "\\u"))
		return add_character(out, unit, 6);
	long low = read_hex(text + 8, 4);
	if (low < 0xDC00 || low > 0xDFFF)
		return 0;
	return add_character(out, 0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00), 12);
}

static size_t read_html_escape(const char *text, struct buf *out)
{
	static const struct {
		const char *name;
		int codepoint;
	} entities[] = {{"&amp;", '&'},  {"&lt;", '<'},    {"&gt;", '>'},
			{"&quot;", '"'}, {"&apos;", '\''}, {"&nbsp;", 0xA0}};
	char *end;

	for (size_t i = 0; i < COUNT_OF(entities); i++) {
		if (strncasecmp(text, entities[i].name, strlen(entities[i].name)) == 0)
			return add_character(out, entities[i].codepoint, strlen(entities[i].name));
	}
	if (text[1] != '#')
		return 0;
	bool hex = text[2] == 'x' || text[2] == 'X';
	long codepoint = strtol(text + 2 + hex, &end, hex ? 16 : 10);
	return *end == ';' ? add_character(out, codepoint, end + 1 - text) : 0;
}

struct span plain_origin(const struct plain *plain, size_t start, size_t end)
{
	const struct span *origins = (const struct span *)plain->origins.data;

	if (!origins)
		return (struct span){start, end};
	return (struct span){origins[start].start, origins[end - 1].end};
}

/* Gives the bytes just added to `to` their origin. */
static void note_origin(struct plain *to, struct span origin)
{
	while (to->origins.length / sizeof(origin) < to->text.length)
		buf_add(&to->origins, &origin, sizeof(origin));
}

bool plain_unescape(const struct plain *from, enum escaping escaping, struct plain *to)
{
	static const char openers[ESCAPING_COUNT] = {'%', '\\', '&'};
	static escape_reader *const readers[] = {read_url_escape, read_json_escape,
						 read_html_escape};
	const char *text = buf_text(&from->text);

	if (!strchr(text, openers[escaping]))
		return false;
	for (size_t at = 0; text[at];) {
		size_t used =
			text[at] == openers[escaping] ? readers[escaping](text + at, &to->text) : 0;

		if (!used)
			buf_add(&to->text, text + at, used = 1);
		note_origin(to, plain_origin(from, at, at + used));
		at += used;
	}
	return to->text.length < from->text.length;
}

static void add_folded(struct buf *out, int32_t codepoint)
{
	int32_t parts[8];
	int boundary = 0;

	if (codepoint < 0x80) {
		buf_add_char(out, (char)tolower(codepoint));
		return;
	}
	ssize_t count = utf8proc_decompose_char(codepoint, parts, COUNT_OF(parts),
						UTF8PROC_DECOMPOSE | UTF8PROC_CASEFOLD, &boundary);
	for (ssize_t i = 0; i < count && i < (ssize_t)COUNT_OF(parts); i++)
		text_add_codepoint(out, parts[i]);
}

void plain_level(const struct plain *from, struct plain *to)
{
	const char *text = buf_text(&from->text);
	bool after_space = false;

	for (const char *cursor = text; *cursor;) {
		size_t start = cursor - text;
		int32_t codepoint = text_next(&cursor);
		bool space = codepoint == '+' || text_is_space(codepoint);

		if (!space || !after_space)
			add_folded(&to->text, space ? ' ' : codepoint);
		note_origin(to, plain_origin(from, start, cursor - text));
		after_space = space;
	}
}

void plain_skeleton(const struct plain *from, struct plain *to)
{
	const unsigned char *text = (const unsigned char *)buf_text(&from->text);

	for (size_t at = 0; text[at]; at++) {
		if (text[at] < 0x80 && !isalnum(text[at]))
			continue;
		buf_add_char(&to->text, (char)text[at]);
		note_origin(to, plain_origin(from, at, at + 1));
	}
}

void plain_release(struct plain *plain)
{
	buf_release(&plain->text);
	buf_release(&plain->origins);
}
