/* The lines that describe a test. */
#include "language/script/statement.h"
#include "language/script/template.h"

enum {
	MAX_VIEWPORT = 16384
};

static int take_no_more(struct line *line, const char *keys, struct fault *fault)
{
	AUTO_FREE char *owner = xformat("'%s'", line->tokens->value);

	return take_nothing_more(line->tokens->next, owner, keys, fault);
}

char *take_name(struct line *line, const char *code, struct fault *fault)
{
	bool reason = token_word_in(line->tokens, "skip");
	const struct token *token =
		take_value(line, code, reason ? "a reason in quotes" : "a name in quotes", fault);

	if (!token || take_no_more(line, "", fault) < 0)
		return NULL;
	/* Ids and locks depend on names, so the kind of space in one must not matter. */
	AUTO_FREE char *name = template_display(token->value);
	return text_collapse(name);
}

static int check_unset(const struct line *line, const cJSON *test, const char *field,
		       struct fault *fault)
{
	if (!json_get(test, field))
		return 0;
	return fault_set(fault, "E004", line->code, "this test has given its %s already", field);
}

static int take_labels(struct line *line, cJSON *test, const char *field, struct fault *fault)
{
	do {
		token_rejoin(token_untaken(line->tokens->next), "");
		const struct token *token = take_value(line, "E003", "words", fault);
		if (!token)
			return -1;
		AUTO_FREE char *label = template_display(token->value);
		if (!token->quoted && text_ends(label, ","))
			label[strlen(label) - 1] = '\0';
		if (*label)
			json_append(test, field, cJSON_CreateString(label));
	} while (token_untaken(line->tokens->next));
	return 0;
}

static int take_start(struct line *line, int number, cJSON *test, struct fault *fault)
{
	AUTO_FREE char *source = span_text(line->code);
	int status = 0;

	token_rejoin(line->tokens->next, "status");
	const struct token *url = take_value(line, "E003", "an address", fault);
	if (!url)
		return -1;
	struct token *next = url->next;
	if (next && token_key_in(next, "status")) {
		if (token_plain(next, fault) < 0 ||
		    token_integer(next, 100, 599, &status, fault) < 0)
			return -1;
		next->taken = true;
	}
	json_set(test, "start",
		 json_build("{url:%s, line:%d, source:%s, status:%J}", url->value, number, source,
			    status ? cJSON_CreateNumber(status) : NULL));
	return 0;
}

static int take_need(struct line *line, cJSON *test, struct fault *fault)
{
	const struct token *kind = take_value(line, "E003", "'session NAME' or 'passkey'", fault);
	struct keyword need;

	if (!kind || token_choice(kind, "session passkey", &need, fault) < 0 ||
	    check_unset(line, test, need.text, fault) < 0)
		return -1;
	if (text_equals(need.text, "passkey")) {
		json_set_bool(test, "passkey", true);
		return 0;
	}
	const struct token *name = take_value(line, "E003", "the session's name", fault);
	if (!name)
		return -1;
	json_set_string(test, "session", name->value);
	if (!name->next || !token_key_in(name->next, "isolated"))
		return 0;
	name->next->taken = true;
	if (token_choice(name->next, "true false", &need, fault) < 0)
		return -1;
	json_set(test, "isolated", text_equals(need.text, "true") ? cJSON_CreateTrue() : NULL);
	return 0;
}

static int take_timeout(struct line *line, cJSON *test, struct fault *fault)
{
	const struct token *token = take_value(line, "E003", "a duration, such as 5s", fault);
	int64_t ms;

	if (!token || token_duration(token, &ms, fault) < 0)
		return -1;
	json_set_number(test, "timeout", (double)ms);
	return 0;
}

static int take_viewport(struct line *line, cJSON *test, struct fault *fault)
{
	const struct token *token = take_value(line, "E003", "a size, such as 1280x720", fault);
	long height = 0;
	char *end;

	if (!token)
		return -1;
	long width = strtol(token->value, &end, 10);
	if (*end == 'x' || *end == 'X' || text_starts(end, "×"))
		height = strtol(end + (text_starts(end, "×") ? strlen("×") : 1), &end, 10);
	if (*end || width < 1 || height < 1 || width > MAX_VIEWPORT || height > MAX_VIEWPORT)
		return fault_set(fault, "E003", token->span,
				 "'%s' is not a size such as 1280x720, at most %d each way",
				 token->value, MAX_VIEWPORT);
	json_set(test, "viewport", json_build("{width:%d, height:%d}", (int)width, (int)height));
	return 0;
}

static int take_skip(struct line *line, cJSON *test, struct fault *fault)
{
	AUTO_FREE char *reason = take_name(line, "E003", fault);

	if (!reason)
		return -1;
	json_set_string(test, "skip", reason);
	return 0;
}

static int take_base(struct line *line, cJSON *test, struct fault *fault)
{
	const struct token *token = take_value(line, "E003", "an address", fault);

	if (!token)
		return -1;
	if (!text_starts(token->value, "http") || !strstr(token->value, "://") ||
	    strstr(token->value, "{{"))
		return fault_set(
			fault, "E003", token->span,
			"'base' needs a fixed address that starts with http:// or https://");
	json_set_string(test, "base", token->value);
	return 0;
}

/* The rows are read once the test is whole. */
static int take_each(struct line *line, cJSON *test, struct fault *fault)
{
	const struct token *token = take_value(line, "E003", "a CSV or JSON file", fault);

	if (!token)
		return -1;
	if (template_has_variable(token->value))
		return fault_set(fault, "E006", token->span,
				 "'each' needs a fixed name, with no variable");
	AUTO_FREE char *file = template_display(token->value);
	json_set(test, "each", json_build("{file:%s}", file));
	return 0;
}

static int take_background(struct line *line, cJSON *test, struct fault *fault)
{
	AUTO_JSON cJSON *target = NULL;

	if (take_target(line->tokens->next, &target, fault) < 0)
		return -1;
	if (!target)
		token_rejoin(line->tokens->next, "");
	const struct token *token =
		target ? line->tokens->next
		       : take_value(line, "E003", "an address or a target", fault);
	if (!token)
		return -1;
	const char *named = target ? json_text(target, "source") : token->value;
	if (template_has_variable(named) || !*named)
		return fault_set(fault, "E003", token->span,
				 "'background' needs a fixed address or target, with no variable");
	json_append(test, "background", cJSON_CreateString(named));
	return 0;
}

static int take_field(struct line *line, const char *field, int number, cJSON *test,
		      struct fault *fault)
{
	if (text_has_word("covers tags", field))
		return take_labels(line, test, field, fault);
	if (text_equals(field, "background"))
		return take_background(line, test, fault);
	if (text_equals(field, "needs"))
		return take_need(line, test, fault);
	if (text_has_word(GRAMMAR_SURROUNDINGS " clock", field))
		return take_surrounding(line, field, test, fault);
	if (check_unset(line, test, field, fault) < 0)
		return -1;
	if (text_equals(field, "base"))
		return take_base(line, test, fault);
	if (text_equals(field, "each"))
		return take_each(line, test, fault);
	if (text_equals(field, "start"))
		return take_start(line, number, test, fault);
	if (text_equals(field, "timeout"))
		return take_timeout(line, test, fault);
	if (text_equals(field, "viewport"))
		return take_viewport(line, test, fault);
	return take_skip(line, test, fault);
}

int take_header(struct line *line, int number, cJSON *test, struct fault *fault)
{
	struct keyword field = keyword_find(GRAMMAR_HEADERS " clock", line->tokens->value);

	if (take_field(line, field.text, number, test, fault) < 0)
		return -1;
	return take_no_more(line, text_equals(field.text, "start") ? "status" : "isolated", fault);
}
