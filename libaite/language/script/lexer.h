/* A script as lines, and a line as tokens. */
#pragma once

#include "language/script/fault.h"

/* `value`, `key:value`, `key~:value`, or `key:(tokens)`. */
struct token {
	struct span span;
	char *key;   /* as written; NULL for a value alone */
	char *value; /* a template; "" for a group */
	bool partial;
	bool quoted;
	bool group;
	struct token *inner; /* a group's tokens */
	struct token *next;
	/* Set by the parser. */
	bool taken;
	bool in_target;
};

/* Borrows the text it was made from. */
struct line {
	struct token *tokens;
	int words;           /* tokens, at every depth */
	struct span code;    /* from the first token to the end of the last */
	const char *comment; /* from '#' to the end; NULL for none */
};

#define AUTO_LINE __attribute__((cleanup(line_release)))

/* After a fault, the line holds the tokens that came before it. */
int line_lex(const char *text, struct line *line, struct fault *fault);
void line_release(struct line *line);

/* Gives the line at *cursor, less its LF, CRLF or CR, and moves past it. False at the end. */
bool line_next(const char **cursor, struct span *line);
char *span_text(struct span span);
