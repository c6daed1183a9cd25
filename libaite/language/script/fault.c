#include "language/script/fault.h"

#include <ctype.h>
#include <sys/param.h>
#include <utf8proc.h>

#include "core/base/nearest.h"
#include "core/stream/record.h"

enum {
	EXCERPT_REACH = 100 /* bytes shown on each side of a fault's start */
};

static void store(char *slot, size_t size, const char *format, va_list args) PRINTF_LIKE(3, 0);

static void store(char *slot, size_t size, const char *format, va_list args)
{
	AUTO_BUF struct buf text = {0};

	buf_vformat(&text, format, args);
	AUTO_FREE char *fitting = text_shorten(buf_text(&text), size - 8);
	snprintf(slot, size, "%s", fitting);
}

int fault_set(struct fault *fault, const char *code, struct span span, const char *format, ...)
{
	va_list args;

	fault->code = code;
	fault->span = span;
	fault->hint[0] = '\0';
	fault->wrong = (struct span){0};
	va_start(args, format);
	store(fault->message, sizeof(fault->message), format, args);
	va_end(args);
	return -1;
}

int fault_hint(struct fault *fault, const char *format, ...)
{
	va_list args;

	va_start(args, format);
	store(fault->hint, sizeof(fault->hint), format, args);
	va_end(args);
	return -1;
}

int fault_fix(struct fault *fault, struct span wrong, const char *right)
{
	if (snprintf(fault->right, sizeof(fault->right), "%s", right) < (int)sizeof(fault->right))
		fault->wrong = wrong;
	return -1;
}

/* Where the span has this whole word: as a key, or as a value. */
static struct span word_within(struct span span, const char *word)
{
	size_t length = strlen(word);

	for (const char *at = span.start; at && at + length <= span.end; at++) {
		if (strncasecmp(at, word, length) == 0 && !isalnum((unsigned char)at[length]) &&
		    (at == span.start || !isalnum((unsigned char)at[-1])))
			return (struct span){at, at + length};
	}
	return (struct span){0};
}

int fault_suggest(struct fault *fault, const char *word, const char *known)
{
	AUTO_FREE char *words = xstrdup(known);
	struct nearest nearest = {.word = word};
	char *rest = NULL;

	for (char *each = strtok_r(words, " ", &rest); each; each = strtok_r(NULL, " ", &rest))
		nearest_offer(&nearest, each);
	if (!nearest.best)
		return -1;
	fault_fix(fault, word_within(fault->span, word), nearest.best);
	return fault_hint(fault, "did you mean '%s'?", nearest.best);
}

/* Appends the text as a terminal can show it, and returns how many columns it takes. */
static int show(struct buf *out, const char *start, const char *end)
{
	AUTO_FREE char *text = xstrndup(start, end - start);
	int columns = 0;

	for (char *tab = strchr(text, '\t'); tab; tab = strchr(tab, '\t'))
		*tab = ' ';
	AUTO_FREE char *printable = text_printable(text);
	for (const char *at = printable; *at;)
		columns += utf8proc_charwidth(text_next(&at));
	buf_add_text(out, printable);
	return columns;
}

static const char *character_start(const char *at)
{
	while ((*at & 0xC0) == 0x80)
		at++;
	return at;
}

static char *excerpt(const struct fault *fault, int number, const char *line)
{
	const char *start = fault->span.start;
	const char *from = character_start(start - MIN(start - line, EXCERPT_REACH));
	const char *to = character_start(start + strnlen(start, EXCERPT_REACH));
	const char *end = MIN(fault->span.end, to);
	struct buf out = {0};

	buf_format(&out, "%3d", number);
	int margin = (int)out.length;
	buf_add_text(&out, from > line ? " | …" : " | ");
	int indent = (from > line) + show(&out, from, start);
	int width = show(&out, start, end);
	show(&out, end, to);
	buf_format(&out, "%s\n%*s | %*s^", *to ? "…" : "", margin, "", indent, "");
	while (--width > 0)
		buf_add_char(&out, '^');
	return buf_detach(&out);
}

static int column_of(const char *line, const char *place)
{
	int column = 1;

	for (const char *at = line; *at && at < place; text_next(&at))
		column++;
	return column;
}

static cJSON *fix_record(const struct fault *fault, const char *line)
{
	if (!fault->wrong.start)
		return NULL;
	return json_build("{column:%d, end:%d, text:%s}", column_of(line, fault->wrong.start),
			  column_of(line, fault->wrong.end), fault->right);
}

cJSON *fault_record(const struct fault *fault, const char *file, int number, const char *line)
{
	AUTO_FREE char *shown = excerpt(fault, number, line);

	return json_build("{type:'error', v:%d, code:%s, file:%s, line:%d, column:%d, end:%d, "
			  "message:%s, hint:%s, fix:%J, excerpt:%s}",
			  RECORD_VERSION, fault->code, file, number,
			  column_of(line, fault->span.start), column_of(line, fault->span.end),
			  fault->message, fault->hint[0] ? fault->hint : NULL,
			  fix_record(fault, line), shown);
}

int fault_to_error(const struct fault *fault, struct error *err)
{
	error_set(err, EXIT_INVALID, "%s%s%s", fault->message, fault->hint[0] ? "; " : "",
		  fault->hint);
	err->code = fault->code;
	return -1;
}
