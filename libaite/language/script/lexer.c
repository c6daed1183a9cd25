#include "language/script/lexer.h"

#include <ctype.h>

#include "language/script/bounds.h"
#include "language/script/template.h"
#include "language/script/token.h"

enum {
	LEFT_SINGLE = 0x2018,
	RIGHT_SINGLE = 0x2019,
	LOW_SINGLE = 0x201A,
	LEFT_DOUBLE = 0x201C,
	RIGHT_DOUBLE = 0x201D,
	LOW_DOUBLE = 0x201E,
};

struct lexer {
	const char *at;
	int depth; /* of groups */
	struct line *line;
	struct fault *fault;
};

static int lex_tokens(struct lexer *lexer, struct token **slot);

static int32_t peek(const char *at)
{
	return text_next(&at);
}

static bool ends_word(const struct lexer *lexer, const char *at)
{
	return !*at || token_is_gap(peek(at)) || (lexer->depth && *at == ')');
}

/* The straight quote that a character stands for, or 0. */
static int straight_quote(int32_t c)
{
	if (c == '"' || (c >= LEFT_DOUBLE && c <= LOW_DOUBLE))
		return '"';
	return c == '\'' || (c >= LEFT_SINGLE && c <= LOW_SINGLE) ? '\'' : 0;
}

/* Adds one variable or one character. What only looks like a variable is a fault. */
static int lex_piece(struct lexer *lexer, struct buf *value)
{
	const char *start = lexer->at;
	size_t length = template_variable_length(start);

	if (length) {
		AUTO_FREE char *name = xstrndup(start + 2, length - 4);
		const char *colon = strchr(name, ':');

		for (char *c = name; colon && c < colon; c++)
			*c = (char)tolower((unsigned char)*c);
		template_add_variable(value, name);
		lexer->at += length;
		return 0;
	}
	if (text_starts(start, "{{") && !strchr("{}\"'", start[2 + strspn(start + 2, " ")])) {
		const char *close = strstr(start, "}}");

		fault_set(lexer->fault, "E003", (struct span){start, close ? close + 2 : start + 2},
			  "malformed variable");
		return fault_hint(lexer->fault, "write {{name}}, {{env:NAME}}, {{secret:NAME}} or "
						"{{totp:NAME}}; \"\\{{\" is two plain braces");
	}
	text_next(&lexer->at);
	template_add_text(value, start, lexer->at - start);
	return 0;
}

static int lex_escape(struct lexer *lexer, const struct token *token, struct buf *value)
{
	const char *after = lexer->at + 1;
	int32_t c = text_next(&after);
	char meaning = 0;

	if (c == 'n' || c == 't')
		meaning = c == 'n' ? '\n' : '\t';
	else if (c == '\\' || c == '{')
		meaning = (char)c;
	else if (straight_quote(c) == '"')
		meaning = '"';
	if (meaning) {
		template_add_text(value, &meaning, 1);
		lexer->at = after;
		return 0;
	}
	/* These values are in languages with backslashes of their own. */
	if (token_key_in(token, "matches pattern css xpath json sql"))
		return lex_piece(lexer, value);
	fault_set(lexer->fault, "E003", (struct span){lexer->at, after}, "unknown escape");
	fault_fix(lexer->fault, (struct span){lexer->at, lexer->at + 1}, "\\\\");
	return fault_hint(lexer->fault, "write \\\\ for a backslash, or use single quotes");
}

/* Curly quotes pair up inside a value, and one within a word is an apostrophe. */
static bool closes(const struct lexer *lexer, int32_t opener, int32_t before, int *nested)
{
	const char *after = lexer->at;
	int32_t c = text_next(&after);

	if (opener < 0x80 || c < 0x80)
		return c == opener;
	if (straight_quote(c) != straight_quote(opener))
		return false;
	bool at_word_start = before == opener || token_is_gap(before) ||
			     (before < 0x80 && strchr("([{=:,", before));
	if (c == opener && at_word_start && !ends_word(lexer, after)) {
		++*nested;
		return false;
	}
	if (*nested == 0)
		return ends_word(lexer, after);
	*nested -= !isalnum((unsigned char)*after);
	return false;
}

static int never_closed(struct lexer *lexer, struct span opened, const char *what, int closer)
{
	fault_set(lexer->fault, "E003", opened, "this %s is never closed", what);
	return fault_fix(lexer->fault, (struct span){lexer->at, lexer->at},
			 (char[]){(char)closer, '\0'});
}

static int lex_quoted(struct lexer *lexer, struct token *token, struct buf *value)
{
	const char *start = lexer->at;
	int32_t opener = text_next(&lexer->at);
	int32_t before = opener;
	int nested = 0;

	token->quoted = true;
	while (!closes(lexer, opener, before, &nested)) {
		before = peek(lexer->at);
		if (!before)
			return never_closed(lexer, (struct span){start, lexer->at}, "quote",
					    straight_quote(opener));
		bool escape = before == '\\' && lexer->at[1] && straight_quote(opener) == '"';
		if ((escape ? lex_escape(lexer, token, value) : lex_piece(lexer, value)) < 0)
			return -1;
	}
	text_next(&lexer->at);
	return 0;
}

/* Brackets that the word itself opens, as in li:nth-child(2), do not close a group. */
static int lex_bare(struct lexer *lexer, struct buf *value)
{
	int open = 0;

	while (!ends_word(lexer, lexer->at) || (*lexer->at == ')' && open > 0)) {
		open += (*lexer->at == '(') - (*lexer->at == ')');
		if (lex_piece(lexer, value) < 0)
			return -1;
	}
	return 0;
}

static int lex_group(struct lexer *lexer, struct token *token)
{
	struct span opener = {lexer->at, lexer->at + 1};

	token->group = true;
	lexer->at++;
	if (++lexer->depth > SCRIPT_MAX_NESTING)
		return fault_set(lexer->fault, "E007", opener,
				 "targets nest deeper than the limit of %d", SCRIPT_MAX_NESTING);
	if (lex_tokens(lexer, &token->inner) < 0)
		return -1;
	if (*lexer->at != ')')
		return never_closed(lexer, opener, "bracket", ')');
	lexer->depth--;
	lexer->at++;
	return 0;
}

static void lex_key(struct lexer *lexer, struct token *token)
{
	size_t length = template_name_length(lexer->at);
	bool partial = lexer->at[length] == '~';
	const char *colon = lexer->at + length + partial;

	if (!length || *colon != ':')
		return;
	if (!partial && text_starts(colon, "://") && strncasecmp(lexer->at, "xpath:", 6) != 0)
		return; /* an address */
	token->key = xstrndup(lexer->at, length);
	token->partial = partial;
	lexer->at = colon + 1;
}

static int lex_value(struct lexer *lexer, struct token *token, struct buf *value)
{
	if (token->key && ends_word(lexer, lexer->at)) {
		const char *next = lexer->at + strspn(lexer->at, " \t");

		fault_set(lexer->fault, "E003", (struct span){token->span.start, lexer->at},
			  "'%s:' has no value", token->key);
		if (!ends_word(lexer, next) && *next != '#')
			fault_fix(lexer->fault, (struct span){lexer->at, next}, "");
		return fault_hint(lexer->fault, "the value follows the colon, with no space");
	}
	if (*lexer->at == '(' && token_key_in(token, "within to mask"))
		return lex_group(lexer, token);
	if (straight_quote(peek(lexer->at)))
		return lex_quoted(lexer, token, value);
	return lex_bare(lexer, value);
}

static int lex_token(struct lexer *lexer, struct token *token)
{
	struct buf value = {0};

	token->span.start = lexer->at;
	lex_key(lexer, token);
	int outcome = lex_value(lexer, token, &value);
	token->value = buf_detach(&value);
	token->span.end = lexer->at;
	if (outcome < 0)
		return -1;
	if (++lexer->line->words > SCRIPT_MAX_LINE_WORDS)
		return fault_set(lexer->fault, "E007", token->span,
				 "the line is over the limit of %d words", SCRIPT_MAX_LINE_WORDS);
	if (ends_word(lexer, lexer->at))
		return 0;
	fault_set(lexer->fault, "E003", (struct span){lexer->at, lexer->at},
		  "a space is missing after the closing %s", token->group ? "bracket" : "quote");
	return token->group ? -1 : fault_hint(lexer->fault, "inside \"…\", write a quote as \\\"");
}

static int lex_tokens(struct lexer *lexer, struct token **slot)
{
	for (;; slot = &(*slot)->next) {
		while (token_is_gap(peek(lexer->at)))
			text_next(&lexer->at);
		if (*lexer->at == '#' || ends_word(lexer, lexer->at))
			return 0;
		*slot = xcalloc(1, sizeof(**slot));
		if (lex_token(lexer, *slot) < 0)
			return -1;
	}
}

int line_lex(const char *text, struct line *line, struct fault *fault)
{
	struct lexer lexer = {.at = text, .line = line, .fault = fault};

	*line = (struct line){.code = {text, text}};
	if (strlen(text) > SCRIPT_MAX_LINE_BYTES)
		return fault_set(fault, "E007", line->code,
				 "the line is over the limit of %d bytes", SCRIPT_MAX_LINE_BYTES);
	if (lex_tokens(&lexer, &line->tokens) < 0)
		return -1;
	for (const struct token *token = line->tokens; token; token = token->next)
		line->code = (struct span){line->tokens->span.start, token->span.end};
	line->comment = *lexer.at ? lexer.at : NULL;
	return 0;
}

static void free_tokens(struct token *token)
{
	while (token) {
		struct token *next = token->next;

		free_tokens(token->inner);
		free(token->key);
		free(token->value);
		free(token);
		token = next;
	}
}

void line_release(struct line *line)
{
	free_tokens(line->tokens);
	line->tokens = NULL;
}

bool line_next(const char **cursor, struct span *line)
{
	if (!**cursor)
		return false;
	*line = (struct span){*cursor, *cursor + strcspn(*cursor, "\r\n")};
	*cursor = line->end + (text_starts(line->end, "\r\n") ? 2 : *line->end != '\0');
	return true;
}

char *span_text(struct span span)
{
	return xstrndup(span.start, span.end - span.start);
}
