/* Reading tokens. Word lists are space-separated, and match in any letter case. */
#pragma once

#include "language/script/lexer.h"

/* Declares `token` and walks those from `first` on that the parser has not taken yet. */
#define TOKEN_EACH(token, first)                                                                   \
	for (struct token * (token) = token_untaken(first); (token);                               \
	     (token) = token_untaken((token)->next))

/* A word of a list, spelt as the list spells it. */
struct keyword {
	char text[24]; /* "" when the word is not there */
};

struct keyword keyword_find(const char *words, const char *word);

struct token *token_untaken(struct token *first);
bool token_key_in(const struct token *token, const char *keys);
/* Whether it is one of the words, bare and with no key. token may be NULL. */
bool token_word_in(const struct token *token, const char *words);
/* Takes `about:blank` or `localhost:3000` for the one value that it is. */
void token_rejoin(struct token *token, const char *unless_keys);

/* These check a token's value, and return -1 with a fault when it is of another kind. */
int token_plain(const struct token *token, struct fault *fault);
int token_filled(const struct token *token, struct fault *fault);
int token_choice(const struct token *token, const char *choices, struct keyword *choice,
		 struct fault *fault);
int token_integer(const struct token *token, int least, int most, int *number, struct fault *fault);
int token_duration(const struct token *token, int64_t *ms, struct fault *fault);
int token_variable_name(const struct token *token, struct fault *fault);
/* A regular expression; with `must_choose`, one that some text fails to match. */
int token_pattern(const struct token *token, bool must_choose, struct fault *fault);

int token_repeated(const struct token *token, struct fault *fault);

/* Fails on the first token that nothing took. `keys` are the ones that would have been right. */
int take_nothing_more(struct token *tokens, const char *owner, const char *keys,
		      struct fault *fault);
/* The next value of a header line, which is `what` in the error for having none. */
struct token *take_value(struct line *line, const char *code, const char *what,
			 struct fault *fault);
/* Whether a character separates words. */
bool token_is_gap(int32_t codepoint);
