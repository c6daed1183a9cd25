#include "core/base/base.h"

#include <sys/random.h>
#include <utf8proc.h>

enum {
	REPLACEMENT = 0xFFFD
};

bool text_equals(const char *a, const char *b)
{
	return a && b && strcmp(a, b) == 0;
}

bool text_starts(const char *text, const char *prefix)
{
	return text && strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends(const char *text, const char *suffix)
{
	if (!text || strlen(text) < strlen(suffix))
		return false;
	return strcmp(text + strlen(text) - strlen(suffix), suffix) == 0;
}

bool text_has_word(const char *words, const char *word)
{
	while (words && word && *words) {
		size_t length = strcspn(words, " ");

		if (length == strlen(word) && strncmp(words, word, length) == 0)
			return true;
		words += length + strspn(words + length, " ");
	}
	return false;
}

static size_t decode(const char *bytes, size_t available, int32_t *codepoint)
{
	ssize_t used = utf8proc_iterate((const uint8_t *)bytes, (ssize_t)available, codepoint);

	if (used > 0)
		return used;
	*codepoint = REPLACEMENT;
	return 1;
}

char *text_find_or_end(const char *text, char byte)
{
	char *found = strchr(text, byte);

	return found ? found : strchr(text, '\0');
}

const char *text_last_byte(const char *text, char byte, size_t length)
{
	while (length--) {
		if (text[length] == byte)
			return text + length;
	}
	return NULL;
}

int32_t text_next(const char **cursor)
{
	int32_t codepoint = 0;

	if (**cursor)
		*cursor += decode(*cursor, strnlen(*cursor, 4), &codepoint);
	return codepoint;
}

void text_add_codepoint(struct buf *out, int32_t codepoint)
{
	uint8_t bytes[4];

	buf_add(out, bytes, utf8proc_encode_char(codepoint, bytes));
}

bool text_is_space(int32_t codepoint)
{
	utf8proc_category_t category = utf8proc_category(codepoint);

	return (codepoint >= '\t' && codepoint <= '\r') || codepoint == 0x85 ||
	       codepoint == 0xFEFF || category == UTF8PROC_CATEGORY_ZS ||
	       category == UTF8PROC_CATEGORY_ZL || category == UTF8PROC_CATEGORY_ZP;
}

char *text_from_bytes(const char *bytes, size_t length)
{
	struct buf out = {0};

	for (size_t at = 0; at < length;) {
		size_t plain = at;
		int32_t codepoint;

		while (plain < length && (signed char)bytes[plain] > 0)
			plain++;
		buf_add(&out, bytes + at, plain - at);
		if (plain == length)
			break;
		at = plain + decode(bytes + plain, length - plain, &codepoint);
		text_add_codepoint(&out, codepoint ? codepoint : REPLACEMENT);
	}
	return buf_detach(&out);
}

static char *normalize(const char *text, utf8proc_option_t extra)
{
	AUTO_FREE char *valid = text_from_bytes(text, strlen(text));
	uint8_t *mapped = NULL;

	utf8proc_map((const uint8_t *)valid, 0, &mapped,
		     UTF8PROC_NULLTERM | UTF8PROC_STABLE | UTF8PROC_COMPOSE | extra);
	return mapped ? (char *)mapped : xstrdup(valid);
}

/* A soft hyphen, a zero-width space or a direction mark. Joiners change what is drawn. */
static bool is_invisible(int32_t c)
{
	return c == 0xad || c == 0x61c || c == 0x200b || c == 0x200e || c == 0x200f ||
	       (c >= 0x202a && c <= 0x202e) || (c >= 0x2060 && c <= 0x2069) || c == 0xfeff;
}

char *text_collapse(const char *text)
{
	AUTO_BUF struct buf out = {0};
	bool gap = false;

	while (*text) {
		int32_t codepoint = text_next(&text);

		if (is_invisible(codepoint))
			continue;
		if (text_is_space(codepoint)) {
			gap = out.length > 0;
			continue;
		}
		if (gap)
			buf_add_char(&out, ' ');
		gap = false;
		text_add_codepoint(&out, codepoint);
	}
	return normalize(buf_text(&out), 0);
}

char *text_fold(const char *text)
{
	return normalize(text, UTF8PROC_CASEFOLD);
}

char *text_shorten(const char *text, size_t max_bytes)
{
	if (strnlen(text, max_bytes + 1) <= max_bytes)
		return xstrdup(text);
	while (max_bytes > 0 && (text[max_bytes] & 0xC0) == 0x80)
		max_bytes--;
	return xformat("%.*s…", (int)max_bytes, text);
}

static bool steers_a_terminal(int32_t codepoint)
{
	return codepoint < 0x20 || (codepoint >= 0x7F && codepoint <= 0x9F) ||
	       (codepoint >= 0x2028 && codepoint <= 0x202E) ||
	       (codepoint >= 0x2066 && codepoint <= 0x2069);
}

/* GitHub Actions obeys "##[" anywhere in a line of its log. */
static bool opens_a_log_command(const struct buf *before, int32_t codepoint)
{
	return codepoint == '[' && before->length >= 2 &&
	       text_equals(before->data + before->length - 2, "##");
}

char *text_printable(const char *text)
{
	struct buf out = {0};

	while (*text) {
		int32_t codepoint = text_next(&text);

		if (codepoint == '\n')
			buf_add_text(&out, "\\n");
		else if (codepoint == '\t')
			buf_add_text(&out, "\\t");
		else if (steers_a_terminal(codepoint) || opens_a_log_command(&out, codepoint))
			buf_format(&out, "\\u%04x", (unsigned)codepoint);
		else
			text_add_codepoint(&out, codepoint);
	}
	return buf_detach(&out);
}

char *text_random(size_t length)
{
	static const char alphabet[] = "abcdefghijklmnopqrstuvwxyz0123456789";
	char *text = xcalloc(length + 1, 1);

	for (size_t i = 0; i < length; i++) {
		uint32_t number;

		if (getentropy(&number, sizeof(number)) < 0)
			abort(); /* a guessable token would be worse */
		text[i] = alphabet[number % (i ? 36 : 26)];
	}
	return text;
}

char *shell_quote(const char *text)
{
	static const char plain[] =
		"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_./:=@%+,";
	struct buf quoted = {0};

	if (*text && !text[strspn(text, plain)])
		return xstrdup(text);
	buf_add_char(&quoted, '\'');
	for (; *text; text++) {
		if (*text == '\'')
			buf_add_text(&quoted, "'\\''");
		else
			buf_add_char(&quoted, *text);
	}
	buf_add_char(&quoted, '\'');
	return buf_detach(&quoted);
}
