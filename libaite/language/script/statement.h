/*
 * The parts of the parser that read one line. Each takes the tokens it knows, marks them as taken,
 * and returns -1 with a fault when they are wrong.
 */
#pragma once

#include "language/script/grammar.h"
#include "language/script/token.h"

/* Leaves *target NULL when the tokens hold none. */
int take_target(struct token *tokens, cJSON **target, struct fault *fault);
/* The target inside `within:(…)` or `to:(…)`. */
cJSON *take_group(struct token *group, struct fault *fault);
int take_options(const struct verb *verb, struct token *tokens, cJSON *command,
		 struct fault *fault);
/* The words that a modifier takes, space-separated; NULL if its value is free. */
const char *modifier_choices(const char *key);
/* `json:` beside `sent:`, or `within:` beside `picture:` or `accessible`. */
int take_borrowed_option(struct token *token, cJSON *options, struct fault *fault);
/* Needs the command's target or subject to be in place. */
int take_conditions(struct token *tokens, cJSON *command, struct fault *fault);

/* Whether a line's text starts with another tool's word. If so, the fault points at aite's form. */
bool fault_is_foreign(const char *text, struct fault *fault);
/* Whether it sets a cookie or an entry of storage, and not a variable. */
bool line_stores(const struct line *line);
/* A line that is neither a header nor a step. */
cJSON *take_command(struct line *line, int number, struct fault *fault);
/* A header line other than `test`. */
int take_header(struct line *line, int number, cJSON *test, struct fault *fault);
/* A header line that is one of GRAMMAR_SURROUNDINGS, or `clock`. */
int take_surrounding(struct line *line, const char *field, cJSON *test, struct fault *fault);
/* The plain text that follows `test`, `step` or `skip`; `code` is the error for having none. */
char *take_name(struct line *line, const char *code, struct fault *fault);
