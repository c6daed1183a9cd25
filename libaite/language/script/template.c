#include "language/script/template.h"

#include <ctype.h>

static const char literal_brace[] = "{{{}}";

size_t template_name_length(const char *text)
{
	size_t length = 0;

	if (!isalpha((unsigned char)text[0]) && text[0] != '_')
		return 0;
	while (isalnum((unsigned char)text[length]) ||
	       (text[length] && strchr("_-.", text[length])))
		length++;
	return length;
}

size_t template_variable_length(const char *text)
{
	static const char *const sources[] = {"env:", "secret:", "totp:"};

	if (!text_starts(text, "{{"))
		return 0;
	const char *name = text + 2;
	for (size_t i = 0; i < COUNT_OF(sources); i++) {
		if (strncasecmp(text + 2, sources[i], strlen(sources[i])) == 0)
			name += strlen(sources[i]);
	}
	const char *end = name + template_name_length(name);
	return end > name && text_starts(end, "}}") ? end + 2 - text : 0;
}

static int flush(struct buf *literal, template_visitor *visit, void *arg, struct error *err)
{
	int outcome = literal->length ? visit(literal->data, false, arg, err) : 0;

	buf_truncate(literal, 0);
	return outcome;
}

int template_each(const char *template, template_visitor *visit, void *arg, struct error *err)
{
	AUTO_BUF struct buf literal = {0};

	for (const char *at = template; *at;) {
		size_t length = *at == '{' ? template_variable_length(at) : 0;

		if (!length) {
			buf_add_char(&literal, *at);
			at += text_starts(at, literal_brace) ? strlen(literal_brace) : 1;
			continue;
		}
		AUTO_FREE char *name = xstrndup(at + 2, length - 4);
		if (flush(&literal, visit, arg, err) < 0 || visit(name, true, arg, err) < 0)
			return -1;
		at += length;
	}
	return flush(&literal, visit, arg, err);
}

/* A literal brace needs its long spelling only when another brace follows it. */
static void escape_last_brace(struct buf *template)
{
	if (template->length && template->data[template->length - 1] == '{')
		buf_add_text(template, literal_brace + 1);
}

void template_add_text(struct buf *template, const char *text, size_t length)
{
	for (size_t i = 0; i < length; i++) {
		if (text[i] == '{')
			escape_last_brace(template);
		buf_add_char(template, text[i]);
	}
}

void template_add_variable(struct buf *template, const char *name)
{
	escape_last_brace(template);
	buf_format(template, "{{%s}}", name);
}

char *template_from_text(const char *text)
{
	struct buf template = {0};

	template_add_text(&template, text, strlen(text));
	return buf_detach(&template);
}

static int display_piece(const char *piece, bool is_variable, void *out, struct error *err)
{
	(void)err;
	buf_format(out, is_variable ? "{{%s}}" : "%s", piece);
	return 0;
}

char *template_display(const char *template)
{
	struct buf out = {0};

	template_each(template, display_piece, &out, NULL);
	return buf_detach(&out);
}

static int stop_at_variable(const char *piece, bool is_variable, void *arg, struct error *err)
{
	(void)piece;
	(void)arg;
	(void)err;
	return is_variable ? -1 : 0;
}

bool template_has_variable(const char *template)
{
	return template_each(template, stop_at_variable, NULL, NULL) < 0;
}
