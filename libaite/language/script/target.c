/* Targets: forms, `within:` and `index:`. */
#include <ctype.h>

#include "language/script/statement.h"
#include "language/script/template.h"

enum {
	MAX_INDEX = 1000000
};

/* A misspelt role matches nothing, so `verifyNot` on it could never fail. */
static int check_role(struct token *token, struct fault *fault)
{
	if (template_has_variable(token->value))
		return 0;
	for (char *c = token->value; *c; c++)
		*c = (char)tolower((unsigned char)*c);
	if (text_has_word(grammar_roles, token->value) || text_starts(token->value, "doc-") ||
	    text_starts(token->value, "graphics-"))
		return 0;
	fault_set(fault, "E003", token->span, "'%s' is not an ARIA role", token->value);
	return fault_suggest(fault, token->value, grammar_roles);
}

static bool has_exact_form(const cJSON *target, const char *by)
{
	JSON_EACH (form, json_get(target, "forms")) {
		if (json_is(form, "by", by) && !json_bool(form, "partial"))
			return true;
	}
	return false;
}

static int take_form(struct token *token, cJSON *target, struct fault *fault)
{
	struct keyword by = keyword_find(GRAMMAR_FORMS, token->key);
	bool no_name = text_equals(by.text, "name") && !token->partial;

	if (!token_key_in(token, "text name label placeholder") && token_plain(token, fault) < 0)
		return -1;
	if (!no_name && token_filled(token, fault) < 0)
		return -1;
	if (token_key_in(token, "role") && check_role(token, fault) < 0)
		return -1;
	if (!token->partial && !token_key_in(token, "css xpath") && has_exact_form(target, by.text))
		return token_repeated(token, fault);
	json_append(target, "forms",
		    json_build("{by:%s, value:%s, partial:%J}", by.text, token->value,
			       token->partial ? cJSON_CreateTrue() : NULL));
	return 0;
}

static int take_within(struct token *token, cJSON *target, struct fault *fault)
{
	if (json_get(target, "within")) {
		token_repeated(token, fault);
		return fault_hint(fault, "nest them: within:(role:row within:\"Orders\")");
	}
	if (token->group) {
		cJSON *scope = take_group(token, fault);

		json_set(target, "within", json_build("{target:%J}", scope));
		return scope ? 0 : -1;
	}
	if (token_plain(token, fault) < 0 || token_filled(token, fault) < 0)
		return -1;
	json_set(target, "within", json_build("{text:%s}", token->value));
	return 0;
}

static int take_index(const struct token *token, cJSON *target, struct fault *fault)
{
	int index;

	if (json_get(target, "index"))
		return token_repeated(token, fault);
	if (token_plain(token, fault) < 0)
		return -1;
	if (template_has_variable(token->value)) {
		json_set_string(target, "index", token->value);
		return 0;
	}
	if (token_integer(token, -MAX_INDEX, MAX_INDEX, &index, fault) < 0)
		return -1;
	if (index == 0)
		return fault_set(fault, "E003", token->span,
				 "'index:' counts from 1, or back from -1");
	json_set_number(target, "index", index);
	return 0;
}

static int take_part(struct token *token, cJSON *target, struct fault *fault)
{
	token->taken = token->in_target = true;
	if (token_key_in(token, "within"))
		return take_within(token, target, fault);
	if (token_key_in(token, "index"))
		return take_index(token, target, fault);
	return take_form(token, target, fault);
}

int take_target(struct token *tokens, cJSON **target, struct fault *fault)
{
	AUTO_JSON cJSON *found = json_build("{source:'', forms:[]}");
	AUTO_BUF struct buf source = {0};
	const struct token *first = NULL;

	TOKEN_EACH (token, tokens) {
		if (!token_key_in(token, GRAMMAR_TARGET_KEYS))
			continue;
		if (take_part(token, found, fault) < 0)
			return -1;
		if (first)
			buf_add_char(&source, ' ');
		else
			first = token;
		buf_add(&source, token->span.start, token->span.end - token->span.start);
	}
	if (!first)
		return 0;
	if (!json_first(json_get(found, "forms")))
		return fault_set(fault, "E003", first->span,
				 "'%s:' needs a target to narrow, such as text:\"Send\"",
				 first->key);
	json_set_string(found, "source", buf_text(&source));
	*target = json_steal(&found);
	return 0;
}

cJSON *take_group(struct token *group, struct fault *fault)
{
	AUTO_JSON cJSON *target = NULL;

	if (group->partial) {
		token_plain(group, fault);
		return NULL;
	}
	if (take_target(group->inner, &target, fault) < 0 ||
	    take_nothing_more(group->inner, "a target", GRAMMAR_TARGET_KEYS, fault) < 0)
		return NULL;
	if (!target)
		fault_set(fault, "E003", group->span,
			  "'%s:' needs a target in brackets, such as %s:(text:\"Done\")",
			  group->key, group->key);
	return json_steal(&target);
}
