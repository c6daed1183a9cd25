/*
 * A check's conditions. Qualifiers (attr:, style:, number:, from:, pattern:) govern the comparisons
 * after them, up to the next qualifier. Those that end the line join the comparisons before them.
 */
#include "language/check/list.h"
#include "language/script/count.h"
#include "language/script/statement.h"
#include "language/script/template.h"

struct clause {
	const struct token *attr; /* or `style:` */
	const struct token *number;
	const struct token *from;
	const struct token *pattern;
	struct keyword number_kind;
	bool compared_text;
	bool compared_number;
};

static const char *value_of(const struct token *token)
{
	return token ? token->value : NULL;
}

static int take_qualifier(struct token *token, struct clause *clause, struct fault *fault)
{
	const struct token **slot = token_key_in(token, "attr style") ? &clause->attr
				    : token_key_in(token, "number")   ? &clause->number
				    : token_key_in(token, "from")     ? &clause->from
								      : &clause->pattern;

	token->taken = true;
	if (*slot)
		return token_repeated(token, fault);
	*slot = token;
	if (token_plain(token, fault) < 0 || token_filled(token, fault) < 0)
		return -1;
	if (slot == &clause->number)
		return token_choice(token, GRAMMAR_NUMBERS, &clause->number_kind, fault);
	if (slot == &clause->from)
		return token_variable_name(token, fault);
	return slot == &clause->pattern ? token_pattern(token, false, fault) : 0;
}

static int check_bound(const struct token *token, struct fault *fault)
{
	struct bound bound;

	if (template_has_variable(token->value))
		return 0;
	if (!bound_parse(token->value, &bound))
		return fault_set(fault, "E003", token->span,
				 "'%s' is not a whole number, or a bound such as >2 or <=5",
				 token->value);
	if (bound.most < 0 || (bound.least == 0 && bound.most == BOUND_NONE))
		return fault_set(fault, "E003", token->span,
				 "%s count is %s, so this checks nothing",
				 bound.most < 0 ? "no" : "every", token->value);
	return 0;
}

static int take_state(struct token *token, const char *op, cJSON *command, struct fault *fault)
{
	bool counts = text_equals(op, "count");
	struct keyword state = {0};

	if (!json_get(command, "target") &&
	    !(counts && json_is(json_get(command, "subject"), "kind", "sent")))
		return fault_set(fault, "E003", token->span, "'%s:' needs a target", token->key);
	if (text_equals(op, "is") && token_choice(token, GRAMMAR_STATES, &state, fault) < 0)
		return -1;
	if (counts && check_bound(token, fault) < 0)
		return -1;
	json_append(command, "conditions",
		    json_build("{op:%s, value:%s}", op, state.text[0] ? state.text : token->value));
	return 0;
}

static int check_operand(const struct token *token, bool numeric, struct fault *fault)
{
	if (numeric && !strpbrk(token->value, "0123456789") && !template_has_variable(token->value))
		return fault_set(fault, "E003", token->span, "'%s' is not a number", token->value);
	if (token_key_in(token, "contains") && !*token->value)
		return fault_set(fault, "E003", token->span,
				 "every text contains \"\", so this checks nothing");
	return token_key_in(token, "matches") ? token_pattern(token, true, fault) : 0;
}

static int take_order(const struct token *token, const struct clause *clause, const cJSON *command,
		      struct keyword *order, struct fault *fault)
{
	if (!json_get(command, "target"))
		return fault_set(fault, "E003", token->span, "'order:' needs a target");
	if (clause->number && !text_equals(clause->number_kind.text, "value"))
		return fault_set(fault, "E003", token->span,
				 "'order:' goes with number:value, not number:%s",
				 clause->number_kind.text);
	return token_choice(token, GRAMMAR_ORDERS, order, fault);
}

static int take_comparison(struct token *token, struct clause *clause, cJSON *command,
			   struct fault *fault)
{
	bool numeric = token_key_in(token, "above below") ||
		       (clause->number && token_key_in(token, "equals order"));
	const char *kind = clause->number ? clause->number_kind.text : "value";
	struct keyword op = keyword_find(GRAMMAR_COMPARISONS, token->key);
	struct keyword order = {0};

	token->taken = true;
	if (token_plain(token, fault) < 0)
		return -1;
	if (token_key_in(token, "count is are"))
		return take_state(token, op.text, command, fault);
	if (token_key_in(token, "order") ? take_order(token, clause, command, &order, fault) < 0
					 : check_operand(token, numeric, fault) < 0)
		return -1;
	clause->compared_text = true;
	clause->compared_number |= numeric;
	bool styled = clause->attr && token_key_in(clause->attr, "style");
	json_append(
		command, "conditions",
		json_build("{op:%s, value:%s, attr:%s, style:%s, number:%s, from:%s, pattern:%s}",
			   op.text, order.text[0] ? order.text : token->value,
			   styled ? NULL : value_of(clause->attr),
			   styled ? value_of(clause->attr) : NULL, numeric ? kind : NULL,
			   numeric ? value_of(clause->from) : NULL, value_of(clause->pattern)));
	return 0;
}

static int check_clause(const struct clause *clause, const cJSON *command, struct fault *fault)
{
	bool changed_by = text_equals(clause->number_kind.text, "changed-by");
	const struct token *narrower = clause->attr ? clause->attr : clause->pattern;

	if (clause->attr && !json_get(command, "target"))
		return fault_set(fault, "E003", clause->attr->span, "'%s:' needs a target",
				 clause->attr->key);
	if (clause->number && text_has_word(GRAMMAR_TOTALS, clause->number_kind.text) &&
	    !json_get(command, "target"))
		return fault_set(fault, "E003", clause->number->span, "number:%s needs a target",
				 clause->number_kind.text);
	if (narrower && text_equals(clause->number_kind.text, "count"))
		return fault_set(fault, "E003", narrower->span,
				 "'%s:' cannot go with number:count, which reads nothing",
				 narrower->key);
	if (clause->number && !clause->compared_number)
		return fault_set(fault, "E003", clause->number->span,
				 "'number:' needs 'equals:', 'above:', 'below:' or 'order:'");
	if (narrower && !clause->compared_text)
		return fault_set(fault, "E003", narrower->span,
				 "'%s:' needs a comparison, such as 'equals:'", narrower->key);
	if (clause->from && !changed_by)
		return fault_set(fault, "E003", clause->from->span,
				 "'from:' goes with number:changed-by");
	if (clause->number && changed_by && !clause->from)
		return fault_set(fault, "E003", clause->number->span,
				 "number:changed-by needs 'from:', the variable to compare with");
	return 0;
}

/* The qualifier that starts the next clause, or NULL when this is the last. */
static struct token *clause_end(struct token *first)
{
	struct token *next = NULL;
	bool compared = false;

	TOKEN_EACH (token, first) {
		if (compared && !next && token_key_in(token, GRAMMAR_QUALIFIERS))
			next = token;
		if (!token_key_in(token, "equals contains matches above below order"))
			continue;
		if (next)
			return next;
		compared = true;
	}
	return NULL;
}

static int take_clause(struct token *first, const struct token *end, cJSON *command,
		       struct fault *fault)
{
	struct clause clause = {0};

	for (struct token *token = first; token && token != end; token = token->next) {
		if (token_key_in(token, GRAMMAR_QUALIFIERS) &&
		    take_qualifier(token, &clause, fault) < 0)
			return -1;
	}
	for (struct token *token = first; token && token != end; token = token->next) {
		if (token_key_in(token, GRAMMAR_COMPARISONS) &&
		    take_comparison(token, &clause, command, fault) < 0)
			return -1;
	}
	return check_clause(&clause, command, fault);
}

/* Why this word cannot stand with the line's other conditions, or NULL. */
static const char *why_unfit(const struct token *token, const cJSON *command)
{
	const cJSON *conditions = json_get(command, "conditions");
	bool every = json_bool(json_get(command, "options"), "every");
	bool lists_only = true;
	bool reads_each = false;

	JSON_EACH (condition, conditions) {
		lists_only &= json_is(condition, "op", "are");
		reads_each |= !condition_is_of_list(condition);
	}
	if (token_key_in(token, "are") && !lists_only)
		return "lists every match, and goes with no other condition";
	if (token_key_in(token, "every") && every && !reads_each)
		return "needs a condition for each match, such as 'contains:'";
	if (token_key_in(token, "count") && json_is(command, "verb", "verifyNot") &&
	    command_reads_list(command))
		return "cannot go with another condition on a list in verifyNot: use two lines";
	bool is_of_list = token_key_in(token, "order") ||
			  (token_key_in(token, "count") && !text_equals(token->value, "1")) ||
			  (token_key_in(token, "number") &&
			   keyword_find(GRAMMAR_TOTALS, token->value).text[0]);
	return is_of_list && reads_each && !every
		       ? "cannot go with a condition that needs exactly one match"
		       : NULL;
}

static int check_company(const struct token *tokens, const cJSON *command, struct fault *fault)
{
	for (const struct token *token = tokens; token; token = token->next) {
		const char *why = json_get(command, "target") ? why_unfit(token, command) : NULL;

		if (!why)
			continue;
		fault_set(fault, "E003", token->span, "'%s:' %s", token->key, why);
		if (text_ends(why, "one match"))
			fault_hint(fault, "add every:true, or narrow the target, as in css:\"li\" "
					  "text~:\"milk\" count:2");
		return -1;
	}
	return 0;
}

int take_conditions(struct token *tokens, cJSON *command, struct fault *fault)
{
	json_set(command, "conditions", cJSON_CreateArray());
	for (struct token *first = tokens; first;) {
		struct token *end = clause_end(first);

		if (take_clause(first, end, command, fault) < 0)
			return -1;
		first = end;
	}
	return check_company(tokens, command, fault);
}
