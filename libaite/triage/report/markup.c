#include "triage/report/markup.h"

#include <ctype.h>

/* XML forbids some of these outright, and the rest would hide or reorder the text around them. */
static bool is_unprintable(int32_t codepoint)
{
	return (codepoint < 0x20 && codepoint != '\n' && codepoint != '\t') ||
	       (codepoint >= 0x7F && codepoint <= 0x9F) ||
	       (codepoint >= 0x202A && codepoint <= 0x202E) ||
	       (codepoint >= 0x2066 && codepoint <= 0x2069) || codepoint == 0xFFFE ||
	       codepoint == 0xFFFF;
}

void markup_text(FILE *out, const char *text, size_t length)
{
	for (const char *end = text + length; text < end && *text;) {
		const char *start = text;
		int32_t codepoint = text_next(&text);

		if (codepoint < 0x80 && strchr("<>&\"'", codepoint))
			fprintf(out, "&#%d;", codepoint);
		else if (is_unprintable(codepoint))
			fprintf(out, "\\u%04x", (unsigned)codepoint);
		else if (codepoint == 0xFFFD)
			fputs("\uFFFD", out);
		else
			fwrite(start, 1, text - start, out);
	}
}

static void write_path(FILE *out, const char *path)
{
	for (; *path; path++) {
		if (isalnum((unsigned char)*path) || strchr("/-_.", *path))
			fputc(*path, out);
		else
			fprintf(out, "%%%02X", (unsigned char)*path);
	}
}

static void write_argument(FILE *out, char kind, va_list *args)
{
	if (kind == 'd') {
		fprintf(out, "%d", va_arg(*args, int));
		return;
	}
	const char *text = va_arg(*args, const char *);
	if (text && kind == 'u')
		write_path(out, text);
	else if (text)
		markup_text(out, text, strlen(text));
}

void markup(FILE *out, const char *pattern, ...)
{
	va_list args;

	va_start(args, pattern);
	for (; *pattern; pattern++) {
		if (*pattern == '%' && pattern[1] && strchr("sdu", pattern[1]))
			write_argument(out, *++pattern, &args);
		else
			putc_unlocked(*pattern, out);
	}
	va_end(args);
}
