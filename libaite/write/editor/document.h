/* A script as an editor holds it, which may be half typed: its lines, and what each one is. */
#pragma once

#include "language/script/lexer.h"

enum row_kind {
	ROW_BLANK, /* or only a comment */
	ROW_TEST,
	ROW_HEADER,
	ROW_STEP,
	ROW_COMMAND, /* or an unknown word */
};

struct row {
	char *text;
	struct line line; /* as far as it could be read */
	enum row_kind kind;
	int test; /* the row of its `test` line, or -1 */
};

/* Rows count from 0, as the protocol's lines do. There is always one. */
struct document {
	char *path; /* NULL for a buffer that has no file */
	char *text;
	struct row *rows;
	int count;
};

#define AUTO_DOCUMENT __attribute__((cleanup(document_release)))

void document_read(struct document *document, const char *path, const char *text);
void document_release(struct document *document);
/* The last row of the test or step that starts at this one. */
int document_block_end(const struct document *document, int first);
/* A path that one of its lines names. NULL when the document has no file. */
char *document_path_to(const struct document *document, const struct token *name);

/* The name on a `test` or `step` line, or "". */
char *row_name(const struct row *row);
/* The first plain value of a row that starts with one of the words; else NULL. */
const struct token *row_value(const struct row *row, const char *words);
/* The innermost token that holds this place, or ends at it. */
const struct token *row_token_at(const struct row *row, const char *at);

/* The place that is so many UTF-16 units into the row, or its end. */
const char *row_at_units(const struct row *row, int units);
/* The same for an error's column, which counts characters from 1. */
const char *row_at_column(const struct row *row, int column);
/* The protocol's Range for a part of one row. */
cJSON *document_range(const struct document *document, int row, struct span span);
/* And for whole rows. */
cJSON *document_rows_range(const struct document *document, int first, int last);
