#include "language/script/token.h"

#include <ctype.h>
#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

#include "language/script/bounds.h"
#include "language/script/template.h"

struct keyword keyword_find(const char *words, const char *word)
{
	struct keyword found = {0};

	while (words && word && *words) {
		size_t length = strcspn(words, " ");

		if (length < sizeof(found.text) && strncasecmp(words, word, length) == 0 &&
		    !word[length]) {
			memcpy(found.text, words, length);
			break;
		}
		words += length + strspn(words + length, " ");
	}
	return found;
}

struct token *token_untaken(struct token *first)
{
	while (first && first->taken)
		first = first->next;
	return first;
}

bool token_key_in(const struct token *token, const char *keys)
{
	return keyword_find(keys, token->key).text[0];
}

bool token_word_in(const struct token *token, const char *words)
{
	return token && !token->key && !token->quoted && keyword_find(words, token->value).text[0];
}

void token_rejoin(struct token *token, const char *unless_keys)
{
	if (!token || !token->key || token->quoted || token->group || token->partial ||
	    token_key_in(token, unless_keys))
		return;
	AUTO_FREE char *whole = xformat("%s:%s", token->key, token->value);
	replace_string(&token->value, whole);
	replace_string(&token->key, NULL);
}

int token_plain(const struct token *token, struct fault *fault)
{
	if (token->partial)
		return fault_set(fault, "E002", token->span, "'%s:' has no '~' form", token->key);
	if (token->group)
		return fault_set(fault, "E003", token->span,
				 "'%s:' takes a value here, not a target", token->key);
	return 0;
}

int token_filled(const struct token *token, struct fault *fault)
{
	for (const char *at = token->value; *at;) {
		if (!token_is_gap(text_next(&at)))
			return 0;
	}
	return fault_set(fault, "E003", token->span, "this value cannot be empty");
}

int token_choice(const struct token *token, const char *choices, struct keyword *choice,
		 struct fault *fault)
{
	*choice = keyword_find(choices, token->value);
	if (choice->text[0])
		return 0;
	fault_set(fault, "E003", token->span, "'%s' is not one of: %s", token->value, choices);
	return fault_suggest(fault, token->value, choices);
}

int token_integer(const struct token *token, int least, int most, int *number, struct fault *fault)
{
	char *end;
	long found = strtol(token->value, &end, 10);

	if (end == token->value || *end || isspace((unsigned char)*token->value) || found < least ||
	    found > most)
		return fault_set(fault, "E003", token->span,
				 "'%s' is not a whole number from %d to %d", token->value, least,
				 most);
	*number = (int)found;
	return 0;
}

int token_duration(const struct token *token, int64_t *ms, struct fault *fault)
{
	if (!duration_parse(token->value, ms)) {
		fault_set(fault, "E003", token->span, "'%s' is not a duration", token->value);
		return fault_hint(fault, "write it like 250ms, 5s or 2m");
	}
	if (*ms > SCRIPT_MAX_DURATION_MS)
		return fault_set(fault, "E007", token->span, "'%s' is over the limit of 24 hours",
				 token->value);
	return 0;
}

int token_variable_name(const struct token *token, struct fault *fault)
{
	size_t length = template_name_length(token->value);

	if (length && !token->value[length])
		return 0;
	fault_set(fault, "E003", token->span, "'%s' is not a variable's name", token->value);
	if (template_has_variable(token->value))
		return fault_hint(fault, "write the name alone, with no braces");
	return fault_hint(fault,
			  "a name is a letter or '_', then letters, digits, '_', '-' or '.'");
}

/* Matching no text means matching any, unless the pattern looks at its surroundings. */
static bool matches_anything(const pcre2_code *code, const char *pattern)
{
	static const char *const lookers[] = {"(?=", "(?!", "(?<", "(?(", "(*", "\\B",
					      "\\A", "\\G", "\\z", "\\Z", "+"};
	bool anchored = strchr(pattern, '^') && strchr(pattern, '$');

	for (size_t i = 0; i < COUNT_OF(lookers); i++) {
		if (strstr(pattern, lookers[i]))
			return false;
	}
	if (anchored && !text_equals(pattern, "^.*$"))
		return false;
	pcre2_match_data *match = pcre2_match_data_create(1, NULL);
	int outcome = pcre2_match(code, (PCRE2_SPTR) "", 0, 0, 0, match, NULL);
	pcre2_match_data_free(match);
	return outcome >= 0;
}

int token_pattern(const struct token *token, bool must_choose, struct fault *fault)
{
	AUTO_FREE char *pattern = template_display(token->value);
	PCRE2_UCHAR reason[160];
	PCRE2_SIZE offset;
	int problem;

	if (template_has_variable(token->value))
		return 0;
	pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, PCRE2_UTF,
					 &problem, &offset, NULL);
	if (!code) {
		pcre2_get_error_message(problem, reason, sizeof(reason));
		return fault_set(fault, "E003", token->span, "malformed regular expression: %s",
				 (const char *)reason);
	}
	bool idle = must_choose && matches_anything(code, pattern);
	pcre2_code_free(code);
	if (idle)
		return fault_set(fault, "E003", token->span,
				 "this pattern matches any text, so it checks nothing");
	return 0;
}

int token_repeated(const struct token *token, struct fault *fault)
{
	return fault_set(fault, "E003", token->span, "'%s:' is given twice", token->key);
}

static bool is_bare(const struct token *token)
{
	return token && !token->key && !token->quoted;
}

/* Offers to make one value of the word before `extra` and the bare words that follow it. */
static void offer_quotes(const struct token *tokens, const struct token *extra, struct fault *fault)
{
	const struct token *before = tokens;

	while (before && before->next != extra)
		before = before->next;
	if (!before || before->quoted || before->group || !is_bare(extra))
		return;
	while (is_bare(extra->next))
		extra = extra->next;
	struct span words = {before->key ? strchr(before->span.start, ':') + 1 : before->span.start,
			     extra->span.end};
	AUTO_FREE char *bare = xstrndup(words.start, words.end - words.start);
	AUTO_FREE char *quoted = xformat("\"%s\"", bare);
	if (!strpbrk(bare, "\"\\"))
		fault_fix(fault, words, quoted);
}

int take_nothing_more(struct token *tokens, const char *owner, const char *keys,
		      struct fault *fault)
{
	TOKEN_EACH (token, tokens) {
		if (!token->key)
			continue;
		fault_set(fault, "E002", token->span, "unknown modifier '%s:' for %s", token->key,
			  owner);
		return fault_suggest(fault, token->key, keys);
	}
	const struct token *extra = token_untaken(tokens);
	if (!extra)
		return 0;
	fault_set(fault, "E003", extra->span, "%s does not take this value", owner);
	offer_quotes(tokens, extra, fault);
	return fault_hint(fault, "a value with spaces needs quotes");
}

struct token *take_value(struct line *line, const char *code, const char *what, struct fault *fault)
{
	struct token *token = token_untaken(line->tokens->next);

	if (!token || token->key || token_filled(token, fault) < 0) {
		fault_set(fault, code, line->code, "'%s' needs %s", line->tokens->value, what);
		return NULL;
	}
	token->taken = true;
	return token;
}

bool token_is_gap(int32_t codepoint)
{
	enum {
		ZERO_WIDTH_SPACE = 0x200B
	};

	return text_is_space(codepoint) || codepoint == ZERO_WIDTH_SPACE;
}
