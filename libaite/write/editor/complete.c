#include "write/editor/complete.h"

#include "language/script/statement.h"
#include "language/script/template.h"

#define PARTIAL_KEYS "text name label placeholder url title dialog download"

struct completion {
	const struct line_context *known;
	cJSON *items;
	const struct verb *verb;
	const struct token *peers; /* of the word at the cursor: the line's, or its group's */
	const struct token *word;  /* NULL after a space */
	bool in_group;
};

static void offer(struct completion *c, const char *text, const char *kind, const char *detail)
{
	cJSON_AddItemToArray(c->items,
			     json_build("{text:%s, kind:%s, detail:%s}", text, kind, detail));
}

static void offer_words(struct completion *c, const char *words, const char *kind,
			const char *before, const char *after)
{
	AUTO_FREE char *copy = xstrdup(words ? words : "");
	AUTO_JSON cJSON *seen = cJSON_CreateObject();
	char *rest = NULL;

	for (char *word = strtok_r(copy, " ", &rest); word; word = strtok_r(NULL, " ", &rest)) {
		AUTO_FREE char *text = xformat("%s%s%s", before, word, after);

		if (!json_get(seen, word))
			offer(c, text, kind, NULL);
		json_set_bool(seen, word, true);
	}
}

static void offer_names(struct completion *c, const char *before, const char *after)
{
	JSON_EACH (name, c->known->names) {
		AUTO_FREE char *text = xformat("%s%s%s", before, name->string, after);

		offer(c, text, "variable", json_string(name, "source"));
	}
}

static void offer_first_words(struct completion *c)
{
	if (c->known->in_header) {
		offer_words(c, "step " GRAMMAR_HEADERS " mock clock set", "command", "", "");
		return;
	}
	for (const struct verb *verb = verb_table; verb->name; verb++)
		offer(c, verb->name, "command", verb->example);
	if (!c->known->commands_only)
		offer_words(c, GRAMMAR_STEPS " test", "command", "", "");
}

/* With a part of a target on the line already, only the rest of each that starts so is offered. */
static void offer_targets(struct completion *c)
{
	AUTO_BUF struct buf begun = {0};

	for (const struct token *token = c->peers; token && token != c->word; token = token->next) {
		if (token_key_in(token, GRAMMAR_FORMS) ||
		    (!c->in_group && token_key_in(token, c->verb->subjects)))
			buf_format(&begun, "%.*s ", (int)(token->span.end - token->span.start),
				   token->span.start);
	}
	JSON_EACH (target, c->known->targets) {
		int matches = json_int(target, "matches", 1);
		AUTO_FREE char *detail =
			matches > 1 ? xformat("%d on the page: add within: or index:", matches)
				    : xstrdup("on the page");

		if (text_starts(json_text(target, "target"), buf_text(&begun)))
			offer(c, json_text(target, "target") + begun.length, "target", detail);
	}
}

static const char *values_of(const struct completion *c)
{
	if (token_key_in(c->word, "role"))
		return grammar_roles;
	if (token_key_in(c->word, "is"))
		return GRAMMAR_STATES;
	if (token_key_in(c->word, "order"))
		return GRAMMAR_ORDERS;
	if (token_key_in(c->word, "number") && (c->verb->traits & TRAIT_CHECKS))
		return GRAMMAR_NUMBERS;
	return token_key_in(c->word, c->verb->options) ? modifier_choices(c->word->key) : NULL;
}

static void offer_values(struct completion *c)
{
	AUTO_FREE char *key = xformat("%s:", c->word->key);

	if (token_key_in(c->word, "var from"))
		offer_names(c, key, "");
	else
		offer_words(c, values_of(c), "value", key, "");
}

static void offer_keys(struct completion *c)
{
	AUTO_FREE char *keys = c->in_group ? xstrdup(GRAMMAR_TARGET_KEYS) : verb_keys(c->verb);
	AUTO_FREE char *partial = xstrdup(PARTIAL_KEYS);
	char *rest = NULL;

	offer_words(c, keys, "key", "", ":");
	for (char *key = strtok_r(partial, " ", &rest); key; key = strtok_r(NULL, " ", &rest)) {
		if (text_has_word(keys, key) && !text_has_word(c->verb->options ?: "", key))
			offer_words(c, key, "key", "", "~:");
	}
	if (!c->in_group)
		offer_words(c, c->verb->bare, "value", "", "");
}

static void offer_parts(struct completion *c)
{
	enum aim aim = c->verb->aim;

	if (aim != AIM_NONE && aim != AIM_SUBJECT &&
	    (!c->word || !c->word->key || token_key_in(c->word, GRAMMAR_FORMS)))
		offer_targets(c);
	if (c->word && c->word->key)
		offer_values(c);
	else if (!c->word || !c->word->quoted)
		offer_keys(c);
}

static const struct token *last_token(const struct token *token)
{
	while (token && token->next)
		token = token->next;
	return token;
}

/* Goes into each group that the line ends inside. */
static void find_word(struct completion *c, const struct token *tokens, const char *end)
{
	const struct token *last = last_token(tokens);

	c->peers = tokens;
	c->word = last && last->span.end == end ? last : NULL;
	if (!c->word || !last->group)
		return;
	const struct token *inner = last_token(last->inner);
	if (end[-1] == ')' && (!inner || inner->span.end != end))
		return;
	c->in_group = true;
	find_word(c, last->inner, end);
}

/* Just after the "{{" of a variable that the line ends inside, or NULL. */
static const char *open_variable(const char *line)
{
	const char *brace = strrchr(line, '{');

	if (!brace || brace == line || brace[-1] != '{')
		return NULL;
	return brace[1 + template_name_length(brace + 1)] ? NULL : brace + 1;
}

cJSON *complete_line(const char *text, const struct line_context *known, const char **start)
{
	struct completion c = {known, .items = cJSON_CreateArray()};
	const char *end = strchr(text, '\0');
	AUTO_LINE struct line line;
	struct fault unfinished;

	line_lex(text, &line, &unfinished);
	*start = end;
	if (line.comment)
		return c.items;
	if (open_variable(text)) {
		*start = open_variable(text);
		offer_names(&c, "", "}}");
		offer_words(&c, "runid}} env: secret: totp:", "variable", "", "");
		return c.items;
	}
	find_word(&c, line.tokens, end);
	*start = c.word ? c.word->span.start : end;
	if (!line.tokens || c.word == line.tokens)
		offer_first_words(&c);
	else if ((c.verb = verb_find(line.tokens->value)))
		offer_parts(&c);
	return c.items;
}
