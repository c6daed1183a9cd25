/* A command's modifiers, which become its `options`. */
#include "language/script/offset.h"
#include "language/script/statement.h"
#include "language/script/template.h"

typedef cJSON *modifier_reader(struct token *token, const char *detail, struct fault *fault);

static cJSON *read_text(struct token *token, const char *detail, struct fault *fault)
{
	(void)detail;
	(void)fault;
	return cJSON_CreateString(token->value);
}

static cJSON *read_filled(struct token *token, const char *detail, struct fault *fault)
{
	return token_filled(token, fault) < 0 ? NULL : read_text(token, detail, fault);
}

/* `example` is written as "left", a separator, "right"; the value needs that separator. */
static cJSON *read_pair(struct token *token, const char *example, struct fault *fault)
{
	if (strchr(token->value, *strpbrk(example, ":=")) || template_has_variable(token->value))
		return cJSON_CreateString(token->value);
	fault_set(fault, "E003", token->span, "'%s:' is written as \"%s\"", token->key, example);
	return NULL;
}

static cJSON *read_choice(struct token *token, const char *choices, struct fault *fault)
{
	struct keyword choice;

	return token_choice(token, choices, &choice, fault) < 0 ? NULL
								: cJSON_CreateString(choice.text);
}

static cJSON *read_boolean(struct token *token, const char *detail, struct fault *fault)
{
	struct keyword choice;

	(void)detail;
	if (token_choice(token, "true false", &choice, fault) < 0)
		return NULL;
	return cJSON_CreateBool(text_equals(choice.text, "true"));
}

static cJSON *read_duration(struct token *token, const char *detail, struct fault *fault)
{
	int64_t ms;

	(void)detail;
	return token_duration(token, &ms, fault) < 0 ? NULL : cJSON_CreateNumber((double)ms);
}

static cJSON *read_status(struct token *token, const char *detail, struct fault *fault)
{
	int status;

	(void)detail;
	return token_integer(token, 100, 599, &status, fault) < 0 ? NULL
								  : cJSON_CreateNumber(status);
}

static cJSON *read_times(struct token *token, const char *detail, struct fault *fault)
{
	int times;

	(void)detail;
	return token_integer(token, 1, 1000000, &times, fault) < 0 ? NULL
								   : cJSON_CreateNumber(times);
}

static cJSON *read_pattern(struct token *token, const char *detail, struct fault *fault)
{
	return token_pattern(token, false, fault) < 0 ? NULL : read_filled(token, detail, fault);
}

static cJSON *read_json(struct token *token, const char *detail, struct fault *fault)
{
	AUTO_FREE char *text = template_display(token->value);
	struct error err;

	if (template_has_variable(token->value))
		return read_text(token, detail, fault);
	AUTO_JSON cJSON *body = json_parse(text, strlen(text), &err);
	if (body)
		return read_text(token, detail, fault);
	fault_set(fault, "E003", token->span, "the body is %s", err.text);
	fault_hint(fault, "'body:' sends any text");
	return NULL;
}

static cJSON *read_held_keys(struct token *token, const char *keys, struct fault *fault)
{
	AUTO_FREE char *copy = xstrdup(token->value);
	AUTO_BUF struct buf held = {0};

	for (char *rest = copy; rest;) {
		struct token one = {.span = token->span, .value = strsep(&rest, "+")};
		struct keyword key;

		if (token_choice(&one, keys, &key, fault) < 0) {
			fault_hint(fault, "write it like with:Control+Shift");
			return NULL;
		}
		buf_format(&held, "%s%s", key.text, rest ? "+" : "");
	}
	return cJSON_CreateString(buf_text(&held));
}

static cJSON *read_offset(struct token *token, const char *detail, struct fault *fault)
{
	enum offset_kind kind = token_key_in(token, "by") ? OFFSET_MOVE : OFFSET_ON_TARGET;
	struct offset unused;
	struct error err;

	if (template_has_variable(token->value) ||
	    offset_parse(token->value, kind, &unused, &err) == 0)
		return read_text(token, detail, fault);
	fault_set(fault, "E003", token->span, "%s", err.text);
	return NULL;
}

static int take_point(struct token *tokens, cJSON **at, struct fault *fault)
{
	TOKEN_EACH (token, tokens) {
		if (!token_key_in(token, "at"))
			continue;
		token->taken = true;
		if (*at)
			return token_repeated(token, fault);
		*at = token_plain(token, fault) < 0 ? NULL : read_offset(token, NULL, fault);
		if (!*at)
			return -1;
	}
	return 0;
}

/* A target, and perhaps a point on it. */
static cJSON *read_target(struct token *token, const char *detail, struct fault *fault)
{
	AUTO_JSON cJSON *at = NULL;
	cJSON *target = take_point(token->inner, &at, fault) < 0 ? NULL : take_group(token, fault);

	(void)detail;
	if (target)
		json_set(target, "at", json_steal(&at));
	return target;
}

static cJSON *read_group(struct token *token, const char *detail, struct fault *fault)
{
	(void)detail;
	return take_group(token, fault);
}

static const struct modifier {
	const char *name;
	modifier_reader *read;
	const char *detail;
	bool repeats;
	const char *verb; /* the only one that reads it so */
} modifiers[] = {
	{"file", .read = read_filled, .verb = "mock"},
	{"delay", .read = read_duration},
	{"hold", .read = read_duration},
	{"fail", .read = read_boolean},
	{"drop", .read = read_boolean},
	{"times", .read = read_times},
	{"except", .read = read_filled, .repeats = true},
	{"waive", .read = read_filled, .repeats = true},
	{"mask", .read = read_group, .repeats = true},
	{"timeout", .read = read_duration},
	{"optional", .read = read_boolean},
	{"now", .read = read_boolean},
	{"append", .read = read_boolean},
	{"caret", .read = read_boolean},
	{"remove", .read = read_boolean},
	{"confirm", .read = read_boolean},
	{"secret", .read = read_boolean},
	{"every", .read = read_boolean},
	{"number", read_choice, .detail = GRAMMAR_TOTALS},
	{"dialog", read_choice, .detail = "accept dismiss"},
	{"effect", read_choice, .detail = "any"},
	{"keys", read_choice, .detail = "each paste ime"},
	{"with", read_held_keys, .detail = "Control Shift Alt Meta"},
	{"status", .read = read_status},
	{"to", .read = read_target},
	{"at", .read = read_offset},
	{"by", .read = read_offset},
	{"pattern", .read = read_pattern},
	{"json", .read = read_json},
	{"answer", .read = read_text},
	{"body", .read = read_text},
	{"attr", .read = read_filled},
	{"db", .read = read_filled},
	{"basic", read_pair, .detail = "user:password"},
	{"header", read_pair, "Name: value", .repeats = true},
	{"file", read_pair, "field=path", .repeats = true},
};

static const struct modifier *modifier_for(const struct verb *verb, const struct token *token)
{
	const struct modifier *modifier = modifiers;

	while (!token_key_in(token, modifier->name) ||
	       (modifier->verb && !text_equals(modifier->verb, verb->name)))
		modifier++;
	return modifier;
}

const char *modifier_choices(const char *key)
{
	for (size_t i = 0; i < COUNT_OF(modifiers); i++) {
		if (strcasecmp(modifiers[i].name, key) != 0)
			continue;
		if (modifiers[i].read == read_boolean)
			return "true false";
		return modifiers[i].read == read_pair ? NULL : modifiers[i].detail;
	}
	return NULL;
}

static int take_modifier(const struct modifier *modifier, struct token *token, cJSON *options,
			 struct fault *fault)
{
	token->taken = true;
	if (!modifier->repeats && json_get(options, modifier->name))
		return token_repeated(token, fault);
	if (modifier->read != read_target && modifier->read != read_group &&
	    token_plain(token, fault) < 0)
		return -1;
	cJSON *value = modifier->read(token, modifier->detail, fault);
	if (!value)
		return -1;
	if (modifier->repeats)
		json_append(options, modifier->name, value);
	else
		json_set(options, modifier->name, value);
	return 0;
}

int take_borrowed_option(struct token *token, cJSON *options, struct fault *fault)
{
	struct modifier borrowed = {token_key_in(token, "json") ? "json" : "within",
				    .read = token->group ? read_group : read_filled};

	return take_modifier(&borrowed, token, options, fault);
}

static const char *why_idle_in_mock(const struct token *token, const cJSON *options)
{
	if (token_key_in(token, "json body file status header") && json_bool(options, "fail"))
		return "cannot go with fail:true: a failed connection has no answer";
	if ((token_key_in(token, "body file") && json_get(options, "json")) ||
	    (token_key_in(token, "file") && json_get(options, "body")))
		return "cannot go with another of 'json:', 'body:' and 'file:': an answer has one "
		       "body";
	return NULL;
}

/* Why this modifier would do nothing on this command, or NULL. */
static const char *why_idle(const struct token *token, const cJSON *command)
{
	const cJSON *options = json_get(command, "options");
	const cJSON *subject = json_get(command, "subject");
	bool request = json_is(command, "verb", "request");

	if (json_is(command, "verb", "mock"))
		return why_idle_in_mock(token, options);
	if (token_key_in(token, "except") && !json_is(subject, "kind", "accessible"))
		return "goes with 'accessible'";
	if (token_key_in(token, "mask") && !json_is(subject, "kind", "picture"))
		return "goes with 'picture:'";
	if (token_key_in(token, "answer") && !json_is(options, "dialog", "accept"))
		return "needs dialog:accept";
	if (token_key_in(token, "optional attr every number") && !json_get(command, "target"))
		return "needs a target";
	if (token_key_in(token, "attr pattern") && json_is(options, "number", "count"))
		return "cannot go with number:count, which reads nothing";
	if (token_key_in(token, "db") && !json_is(subject, "kind", "sql"))
		return "goes with 'sql:'";
	if (token_key_in(token, "by") && json_get(options, "to"))
		return "cannot go with 'to:': a drag has one end";
	if (token_key_in(token, "caret") && json_bool(options, "caret") &&
	    json_bool(options, "append"))
		return "cannot go with append:true: the text has one place";
	if (request && token_key_in(token, "body file") && json_get(options, "json"))
		return "cannot go with 'json:': a request has one body";
	return NULL;
}

static bool is_modifier(const struct verb *verb, const struct token *token)
{
	return token_key_in(token, "timeout") || token_key_in(token, verb->options);
}

int take_options(const struct verb *verb, struct token *tokens, cJSON *command, struct fault *fault)
{
	TOKEN_EACH (token, tokens) {
		if (is_modifier(verb, token) &&
		    take_modifier(modifier_for(verb, token), token, json_get(command, "options"),
				  fault) < 0)
			return -1;
	}
	for (const struct token *token = tokens; token; token = token->next) {
		const char *why = is_modifier(verb, token) ? why_idle(token, command) : NULL;

		if (why)
			return fault_set(fault, "E003", token->span, "'%s:' %s", token->key, why);
	}
	return 0;
}
