#include "language/script/format.h"

#include "language/script/grammar.h"
#include "language/script/print.h"
#include "language/script/statement.h"

struct layout {
	struct buf out;
	struct buf comments; /* lines held until the statement below them gives their indentation */
	bool gap;            /* a blank line is due */
	bool in_header;
	bool in_step;
};

static void add_tokens(struct buf *out, const struct token *tokens, const char *keys);

static void add_token(struct buf *out, const struct token *token, const char *keys)
{
	const char *value = token->span.start;

	if (token->key) {
		struct keyword key = keyword_find(keys, token->key);

		buf_format(out, "%s%s:", key.text[0] ? key.text : token->key,
			   token->partial ? "~" : "");
		value = strchr(value, ':') + 1;
	}
	if (token->group) {
		buf_add_char(out, '(');
		add_tokens(out, token->inner, keys);
		buf_add_char(out, ')');
	} else if (token->quoted && !strchr("\"'", *value)) {
		AUTO_FREE char *quoted = script_quote_template(token->value);

		buf_add_text(out, quoted);
	} else {
		buf_add(out, value, token->span.end - value);
	}
}

static void add_tokens(struct buf *out, const struct token *tokens, const char *keys)
{
	for (const struct token *token = tokens; token; token = token->next) {
		add_token(out, token, keys);
		if (token->next)
			buf_add_char(out, ' ');
	}
}

static void add_comment(struct buf *out, const char *comment)
{
	const char *end = comment;

	for (const char *at = comment; *at;) {
		if (!token_is_gap(text_next(&at)))
			end = at;
	}
	buf_add(out, comment, end - comment);
}

static void add_statement(struct buf *out, const struct line *line)
{
	const struct verb *verb = verb_find(line->tokens->value);
	struct keyword word = keyword_find(GRAMMAR_STEPS " " GRAMMAR_HEADERS, line->tokens->value);
	AUTO_FREE char *keys = verb ? verb_keys(line_stores(line) ? &verb_store : verb) : NULL;

	buf_add_text(out, verb ? verb->name : word.text);
	if (line->tokens->next)
		buf_add_char(out, ' ');
	add_tokens(out, line->tokens->next, keys);
	if (line->comment) {
		buf_add_text(out, "  ");
		add_comment(out, line->comment);
	}
	buf_add_char(out, '\n');
}

static void flush_comments(struct layout *layout, const char *indent)
{
	const char *cursor = buf_text(&layout->comments);

	if (layout->gap && layout->out.length && (*cursor || indent))
		buf_add_char(&layout->out, '\n');
	for (struct span line; line_next(&cursor, &line);)
		buf_format(&layout->out, "%s%.*s\n", indent ? indent : "",
			   (int)(line.end - line.start), line.start);
	layout->gap &= !layout->comments.length && !indent;
	buf_truncate(&layout->comments, 0);
}

static void lay_statement(struct layout *layout, const struct line *line)
{
	bool test = token_word_in(line->tokens, "test");
	bool step = token_word_in(line->tokens, GRAMMAR_STEPS);

	layout->gap |= test || (step && layout->in_header);
	layout->in_header = test || (layout->in_header && !step);
	layout->in_step = step || (layout->in_step && !test);
	const char *indent = layout->in_step && !step ? "  " : "";
	flush_comments(layout, indent);
	buf_add_text(&layout->out, indent);
	add_statement(&layout->out, line);
}

char *script_format(const char *text)
{
	struct layout layout = {0};

	for (struct span span; line_next(&text, &span);) {
		AUTO_FREE char *copy = span_text(span);
		AUTO_LINE struct line line;
		struct fault fault;

		line_lex(copy, &line, &fault);
		if (line.tokens) {
			lay_statement(&layout, &line);
		} else if (line.comment) {
			add_comment(&layout.comments, line.comment);
			buf_add_char(&layout.comments, '\n');
		} else {
			flush_comments(&layout, NULL);
			layout.gap = true;
		}
	}
	flush_comments(&layout, NULL);
	buf_release(&layout.comments);
	return buf_detach(&layout.out);
}
