#include "write/editor/document.h"

#include "core/base/file.h"
#include "language/script/grammar.h"
#include "language/script/template.h"
#include "language/script/token.h"

static enum row_kind kind_of(const struct line *line, bool in_header)
{
	if (!line->tokens)
		return ROW_BLANK;
	if (token_word_in(line->tokens, "test"))
		return ROW_TEST;
	if (token_word_in(line->tokens, GRAMMAR_STEPS))
		return ROW_STEP;
	return in_header ? ROW_HEADER : ROW_COMMAND;
}

static int count_rows(const char *text)
{
	int count = 1;

	for (struct span span; line_next(&text, &span);)
		count += *span.end != '\0';
	return count;
}

static void read_row(struct row *row, struct span span)
{
	struct fault unread;

	row->text = span_text(span);
	if (line_lex(row->text, &row->line, &unread) < 0 && row->line.tokens)
		row->line.code =
			(struct span){row->line.tokens->span.start, strchr(row->text, '\0')};
}

void document_read(struct document *document, const char *path, const char *text)
{
	bool in_header = false;
	int test = -1;

	*document = (struct document){.text = xstrdup(text), .count = count_rows(text)};
	replace_string(&document->path, path);
	document->rows = xcalloc((size_t)document->count, sizeof(*document->rows));
	for (int i = 0; i < document->count; i++) {
		struct row *row = &document->rows[i];
		struct span span = {text, text};

		line_next(&text, &span);
		read_row(row, span);
		row->kind = kind_of(&row->line, in_header);
		in_header = row->kind == ROW_TEST || (in_header && row->kind != ROW_STEP);
		test = row->kind == ROW_TEST ? i : test;
		row->test = test;
	}
}

void document_release(struct document *document)
{
	for (int i = 0; i < document->count; i++) {
		line_release(&document->rows[i].line);
		free(document->rows[i].text);
	}
	free(document->rows);
	free(document->text);
	free(document->path);
	*document = (struct document){0};
}

int document_block_end(const struct document *document, int first)
{
	int last = first;

	for (int i = first + 1; i < document->count; i++) {
		enum row_kind kind = document->rows[i].kind;

		if (kind == ROW_TEST || kind == document->rows[first].kind)
			break;
		last = kind == ROW_BLANK ? last : i;
	}
	return last;
}

char *document_path_to(const struct document *document, const struct token *name)
{
	if (!document->path || !name)
		return NULL;
	AUTO_FREE char *written = template_display(name->value);
	AUTO_FREE char *folder = path_folder(document->path);
	AUTO_FREE char *path = path_join(folder, written);
	return path_normal(path);
}

char *row_name(const struct row *row)
{
	const struct token *name = row->line.tokens ? row->line.tokens->next : NULL;

	return template_display(name ? name->value : "");
}

const struct token *row_value(const struct row *row, const char *words)
{
	const struct token *token =
		token_word_in(row->line.tokens, words) ? row->line.tokens->next : NULL;

	while (token && token->key)
		token = token->next;
	return token;
}

static const struct token *token_at(const struct token *token, const char *at)
{
	while (token && (at < token->span.start || at > token->span.end))
		token = token->next;
	const struct token *inner = token ? token_at(token->inner, at) : NULL;
	return inner ? inner : token;
}

const struct token *row_token_at(const struct row *row, const char *at)
{
	return token_at(row->line.tokens, at);
}

static int next_units(const char **at)
{
	return text_next(at) > 0xFFFF ? 2 : 1;
}

const char *row_at_units(const struct row *row, int units)
{
	const char *at = row->text;

	while (*at && units > 0)
		units -= next_units(&at);
	return at;
}

const char *row_at_column(const struct row *row, int column)
{
	const char *at = row->text;

	for (; *at && column > 1; column--)
		text_next(&at);
	return at;
}

static cJSON *position(const struct document *document, int row, const char *place)
{
	int units = 0;

	for (const char *at = document->rows[row].text; *at && (!place || at < place);)
		units += next_units(&at);
	return json_build("{line:%d, character:%d}", row, units);
}

cJSON *document_range(const struct document *document, int row, struct span span)
{
	return json_build("{start:%J, end:%J}", position(document, row, span.start),
			  position(document, row, span.end));
}

cJSON *document_rows_range(const struct document *document, int first, int last)
{
	return json_build("{start:%J, end:%J}",
			  position(document, first, document->rows[first].text),
			  position(document, last, NULL));
}
