/* One command: its verb, arguments, and target or subject. */
#include <ctype.h>

#include "language/script/foreign.h"
#include "language/script/statement.h"
#include "language/script/template.h"

struct reading {
	const struct verb *verb;
	struct line *line;
	struct token *tokens; /* after the verb */
	cJSON *command;
	cJSON *options;
	struct fault *fault;
};

static bool verb_in(const struct reading *reading, const char *names)
{
	return text_has_word(names, reading->verb->name);
}

static int lacks(const struct reading *reading, const char *what)
{
	fault_set(reading->fault, verb_in(reading, "run call") ? "E006" : "E003",
		  reading->line->code, "'%s' needs %s", reading->line->tokens->value, what);
	return fault_hint(reading->fault, "for example: %s", reading->verb->example);
}

bool fault_is_foreign(const char *text, struct fault *fault)
{
	const char *start = text + strspn(text, " \t");

	start += text_starts(start, "await ") ? strlen("await ") : 0;
	size_t length = strcspn(start, " \t\"'`");
	AUTO_FREE char *word = xstrndup(start, length);
	const char *form = foreign_word_form(word);
	if (form) {
		fault_set(fault, "E002", (struct span){start, start + length},
			  "unknown command '%s'", word);
		fault_hint(fault, "in aite, write: %s", form);
	}
	return form != NULL;
}

static int unknown_verb(const struct token *token, struct fault *fault)
{
	AUTO_FREE char *word = span_text(token->span);
	AUTO_BUF struct buf known = {0};

	for (const struct verb *verb = verb_table; verb->name; verb++)
		buf_format(&known, "%s ", verb->name);
	buf_add_text(&known, GRAMMAR_STEPS " " GRAMMAR_HEADERS);
	fault_set(fault, "E002", token->span, "unknown command '%s'", word);
	if (token_word_in(token, GRAMMAR_STEPS " " GRAMMAR_HEADERS))
		return fault_set(fault, "E004", token->span, "'%s' is not a command", word);
	if (fault_is_foreign(token->span.start, fault))
		return -1;
	return fault_suggest(fault, token->key ? token->key : word, buf_text(&known));
}

/* A misspelt key is the likely cause of any other fault on the line, so it is looked for first. */
static int check_keys(const struct reading *reading)
{
	const struct verb *verb = reading->verb;
	AUTO_FREE char *keys = verb_keys(verb);

	TOKEN_EACH (token, reading->tokens) {
		if (!token->key || token_key_in(token, keys))
			continue;
		AUTO_FREE char *owner = xformat("'%s'", verb->name);
		return take_nothing_more(token, owner, keys, reading->fault);
	}
	return 0;
}

static int take_variables(const struct reading *reading)
{
	cJSON *variables = cJSON_CreateObject();

	json_set(reading->options, "vars", variables);
	TOKEN_EACH (token, reading->tokens) {
		if (!token->key || token_key_in(token, "timeout"))
			continue;
		if (token_plain(token, reading->fault) < 0)
			return -1;
		if (json_get(variables, token->key))
			return token_repeated(token, reading->fault);
		json_set_string(variables, token->key, token->value);
		token->taken = true;
	}
	return 0;
}

/* Beside some subjects, a key that is otherwise a subject or part of a target is a modifier. */
static int take_borrowed(const struct reading *reading)
{
	const char *key = NULL;

	TOKEN_EACH (token, reading->tokens) {
		if (token_key_in(token, "sent"))
			key = "json";
		else if (token_key_in(token, "picture") || token_word_in(token, "accessible"))
			key = "within";
	}
	TOKEN_EACH (token, reading->tokens) {
		if (token_key_in(token, key) &&
		    take_borrowed_option(token, reading->options, reading->fault) < 0)
			return -1;
	}
	return 0;
}

/* The words that only one command has. */
static int take_particulars(const struct reading *reading)
{
	struct token *first = reading->tokens;

	if (!first)
		return 0;
	if (verb_in(reading, "goto"))
		token_rejoin(first, "timeout status dialog answer effect now " GRAMMAR_TARGET_KEYS);
	if (verb_in(reading, "request"))
		token_rejoin(first->next, "timeout status json body basic header file now");
	if (verb_in(reading, "mock unmock"))
		token_rejoin(first->next, verb_find("mock")->options);
	if (verb_in(reading, "verify verifyNot capture"))
		return take_borrowed(reading);
	if ((verb_in(reading, "as") && token_word_in(first, "session")) ||
	    (verb_in(reading, "wait") && token_word_in(first, "gone"))) {
		json_set_bool(reading->options, verb_in(reading, "as") ? "session" : "gone", true);
		first->taken = true;
	}
	return verb_in(reading, "run") ? take_variables(reading) : 0;
}

static int check_method(struct token *token, struct fault *fault)
{
	if (template_has_variable(token->value))
		return 0;
	for (char *c = token->value; *c; c++) {
		if (!isalpha((unsigned char)*c))
			return fault_set(fault, "E003", token->span,
					 "a request starts with its method, such as GET or POST");
		*c = (char)toupper((unsigned char)*c);
	}
	return 0;
}

static int check_cleared(struct token *token, struct fault *fault)
{
	struct keyword what;

	if (token_choice(token, "cookies storage", &what, fault) < 0)
		return fault_hint(fault, "to empty a field, write: type label:\"Name\" \"\"");
	replace_string(&token->value, what.text);
	return 0;
}

static bool is_address_pattern(const char *text)
{
	return strchr("/*", *text) || strstr(text, "://") || text_starts(text, "{{");
}

static int check_requests(const struct token *token, const char *address, struct fault *fault)
{
	if (*address && is_address_pattern(address))
		return 0;
	fault_set(fault, "E003", token->span,
		  "this needs a method, then a path or a whole address");
	return fault_hint(fault, "as in POST /api/orders, or ANY /api/**");
}

static int check_first_argument(const struct reading *reading, struct token *token)
{
	struct fault *fault = reading->fault;

	if (verb_in(reading, "run call") && (!*token->value || template_has_variable(token->value)))
		return fault_set(fault, "E006", token->span,
				 "'%s' needs a fixed name, with no variable", reading->verb->name);
	if (verb_in(reading, "call") && (strchr(token->value, '/') || *token->value == '.'))
		return fault_set(
			fault, "E006", token->span,
			"'call' takes the name of a program in the checks folder, not a path");
	if (verb_in(reading, "set capture") && text_equals(token->value, "runid"))
		return fault_set(fault, "E003", token->span, "{{runid}} is set by aite alone");
	if (verb_in(reading, "set capture"))
		return token_variable_name(token, fault);
	if (verb_in(reading, "request mock unmock") && check_method(token, fault) < 0)
		return -1;
	if (verb_in(reading, "clear"))
		return check_cleared(token, fault);
	if (verb_in(reading, "clock") && *token->value != '+') {
		fault_set(fault, "E003", token->span,
			  "in a step, 'clock' jumps forward: clock +10m");
		return fault_hint(fault, "the time to start at belongs above the first step");
	}
	if (verb_in(reading, "type select store") || (verb_in(reading, "press") && *token->value))
		return 0;
	return token_filled(token, fault);
}

static int take_length(const struct reading *reading, const struct token *token)
{
	int64_t ms = 0;

	if (verb_in(reading, "clock") && !duration_parse(token->value + 1, &ms))
		return fault_set(reading->fault, "E003", token->span,
				 "'%s' is not a jump such as +30s, +10m or +7d", token->value);
	if (verb_in(reading, "sleep") && token_duration(token, &ms, reading->fault) < 0)
		return -1;
	json_set_number(reading->options, "ms", (double)ms);
	return 0;
}

static int take_arguments(const struct reading *reading)
{
	int count = 0;

	TOKEN_EACH (token, reading->tokens) {
		if (token->key || count == reading->verb->most_args)
			continue;
		token->taken = true;
		if (count++ == 0 && check_first_argument(reading, token) < 0)
			return -1;
		if (count == 2 && verb_in(reading, "mock unmock") &&
		    check_requests(token, token->value, reading->fault) < 0)
			return -1;
		if (!verb_in(reading, "sleep clock"))
			json_append(reading->command, "args", cJSON_CreateString(token->value));
		else if (take_length(reading, token) < 0)
			return -1;
	}
	if (count < reading->verb->least_args)
		return lacks(reading, count ? "a second value" : "a value");
	return 0;
}

static int check_subject(const struct token *token, struct fault *fault)
{
	if (!token->key)
		return 0;
	if (!token_key_in(token, "url title dialog download") && token_plain(token, fault) < 0)
		return -1;
	if (token_key_in(token, "var"))
		return strchr(token->value, ':') && !strchr(token->value, '{')
			       ? 0 /* env:NAME */
			       : token_variable_name(token, fault);
	if (token_key_in(token, "sent")) {
		const char *gap = token->value + strcspn(token->value, " ");

		return check_requests(token, gap + strspn(gap, " "), fault);
	}
	if (token_key_in(token, "title dialog") && !token->partial)
		return 0;
	return token_filled(token, fault);
}

static int take_subject(const struct reading *reading)
{
	const struct verb *verb = reading->verb;

	TOKEN_EACH (token, reading->tokens) {
		if (!token_key_in(token, verb->subjects) && !token_word_in(token, verb->bare))
			continue;
		struct keyword kind = token->key ? keyword_find(verb->subjects, token->key)
						 : keyword_find(verb->bare, token->value);
		if (json_get(reading->command, "target") || json_get(reading->command, "subject"))
			return fault_set(reading->fault, "E003", token->span,
					 "'%s' takes one subject, and this is a second",
					 verb->name);
		if (check_subject(token, reading->fault) < 0)
			return -1;
		json_set(reading->command, "subject",
			 json_build("{kind:%s, value:%s, partial:%J}", kind.text,
				    token->key ? token->value : NULL,
				    token->partial ? cJSON_CreateTrue() : NULL));
		token->taken = true;
	}
	return 0;
}

static int take_aim(const struct reading *reading)
{
	enum aim aim = reading->verb->aim;
	cJSON *target = NULL;

	if (take_target(reading->tokens, &target, reading->fault) < 0)
		return -1;
	json_set(reading->command, "target", target);
	if (take_subject(reading) < 0)
		return -1;
	if (!target && (aim == AIM_TARGET || json_bool(reading->options, "gone")))
		return lacks(reading, "a target");
	if (!target && !json_get(reading->command, "subject") && aim >= AIM_SUBJECT)
		return lacks(reading, aim == AIM_SUBJECT ? "a tab" : "a target or a subject");
	return 0;
}

static int check_whole(const struct reading *reading)
{
	const cJSON *subject = json_get(reading->command, "subject");
	const char *kind = json_string(subject, "kind");
	bool compared = json_first(json_get(reading->command, "conditions"));
	bool says_nothing =
		text_has_word("var json sql url title clipboard", kind)
			? !json_string(subject, "value") || !text_has_word("url title", kind)
			: text_equals(kind, "sent") && json_get(reading->options, "json");

	if (verb_in(reading, "drag") && !json_get(reading->options, "to") &&
	    !json_get(reading->options, "by"))
		return lacks(reading, "'to:' or 'by:'");
	if (text_equals(kind, "sql") && !json_get(reading->options, "db"))
		return fault_set(reading->fault, "E003", reading->line->code,
				 "'sql:' needs 'db:', the SQLite file to read");
	if ((reading->verb->traits & TRAIT_CHECKS) && says_nothing && !compared)
		return fault_set(reading->fault, "E003", reading->line->code,
				 "a check of '%s' needs a condition, such as 'equals:'", kind);
	if (text_equals(kind, "looks") && compared)
		return fault_set(reading->fault, "E003", reading->line->code,
				 "'looks:' asks a yes/no question, and takes no condition");
	if (text_has_word("picture accessible", kind) && compared)
		return fault_set(reading->fault, "E003", reading->line->code,
				 "a check of '%s' takes no condition", kind);
	return 0;
}

static int take_parts(const struct reading *reading)
{
	const struct verb *verb = reading->verb;
	AUTO_FREE char *owner = xformat("'%s'", verb->name);

	if (take_particulars(reading) < 0 || check_keys(reading) < 0 ||
	    take_arguments(reading) < 0 || take_aim(reading) < 0 ||
	    take_options(verb, reading->tokens, reading->command, reading->fault) < 0)
		return -1;
	if ((verb->traits & TRAIT_CHECKS) &&
	    take_conditions(reading->tokens, reading->command, reading->fault) < 0)
		return -1;
	if (take_nothing_more(reading->tokens, owner, "", reading->fault) < 0)
		return -1;
	return check_whole(reading);
}

bool line_stores(const struct line *line)
{
	return token_word_in(line->tokens, "set") && line->tokens->next &&
	       token_key_in(line->tokens->next, verb_store.subjects);
}

cJSON *take_command(struct line *line, int number, struct fault *fault)
{
	const struct token *first = line->tokens;
	const struct verb *verb = first->key || first->quoted ? NULL : verb_find(first->value);

	if (!verb) {
		unknown_verb(first, fault);
		return NULL;
	}
	if (line_stores(line))
		verb = &verb_store;
	AUTO_FREE char *source = span_text(line->code);
	AUTO_JSON cJSON *command = json_build("{line:%d, source:%s, verb:%s, args:[], options:{}}",
					      number, source, verb->name);
	struct reading reading = {verb, line, first->next, command, json_get(command, "options"),
				  fault};
	return take_parts(&reading) < 0 ? NULL : json_steal(&command);
}
