#include "language/check/condition.h"

#include "language/check/decimal.h"
#include "language/check/number.h"

/* One condition, and the text that it is judged on. */
struct question {
	const cJSON *condition;
	const char *op;
	const char *wanted;
	const char *text;
	const char *language;
};

/* Takes found. */
static int conclude(struct judgement *judgement, enum holding holding, char *found)
{
	judgement->holding = holding;
	judgement->found = found;
	return 0;
}

static int malformed(struct error *err)
{
	err->code = "E003";
	return -1;
}

static const char *property_of(const cJSON *condition)
{
	return json_string(condition, json_get(condition, "style") ? "style" : "attr");
}

char *condition_in_words(const cJSON *condition)
{
	const char *attr = property_of(condition);
	const char *op = json_text(condition, "op");
	const char *number = json_text(condition, "number");
	struct buf words = {0};

	if (attr)
		buf_format(&words, "%s ", attr);
	if (text_has_word("changed-by sum count", number))
		buf_format(&words, "a %s %s", text_equals(number, "changed-by") ? "change" : number,
			   text_equals(op, "equals") ? "of " : "");
	if (text_has_word("above below", op))
		buf_format(&words, "%s ", op);
	if (text_equals(op, "contains"))
		buf_add_text(&words, attr ? "containing " : "text containing ");
	if (text_equals(op, "matches"))
		buf_add_text(&words, attr ? "matching " : "text matching ");
	buf_add_text(&words, json_text(condition, "value"));
	return buf_detach(&words);
}

static int judge_state(const char *wanted, const cJSON *states, struct judgement *judgement)
{
	static const char *const opposites[][2] = {
		{"checked", "unchecked"}, {"unchecked", "checked"},  {"enabled", "disabled"},
		{"disabled", "enabled"},  {"expanded", "collapsed"}, {"collapsed", "expanded"},
		{"loaded", "not loaded"}};

	if (json_list_has(states, wanted))
		return conclude(judgement, HOLDS, xstrdup(wanted));
	for (size_t i = 0; i < COUNT_OF(opposites); i++) {
		if (text_equals(opposites[i][0], wanted) && json_list_has(states, opposites[i][1]))
			return conclude(judgement, HOLDS_NOT, xstrdup(opposites[i][1]));
	}
	if (text_has_word("checked unchecked", wanted))
		return conclude(judgement, HOLDS_UNREADABLE,
				xstrdup("nothing that can be checked"));
	if (text_equals(wanted, "loaded"))
		return conclude(judgement, HOLDS_UNREADABLE, xstrdup("no image"));
	return conclude(judgement, states ? HOLDS_NOT : HOLDS_UNREADABLE,
			xformat("not %s", wanted));
}

/* A space at an end of what was written is met by one in the text, or by the text's own end. */
static bool contains_words(const char *text, const char *wanted, const char *written)
{
	AUTO_FREE char *padded_text = xformat(" %s ", text);
	AUTO_FREE char *padded = xformat("%s%s%s", text_starts(written, " ") ? " " : "", wanted,
					 text_ends(written, " ") ? " " : "");

	return strstr(padded_text, padded) != NULL;
}

static int judge_text(const struct question *question, bool collapsed, struct judgement *judgement,
		      struct error *err)
{
	AUTO_FREE char *wanted =
		collapsed ? text_collapse(question->wanted) : xstrdup(question->wanted);
	int holds;

	if (!*wanted && text_has_word("contains matches", question->op))
		return conclude(
			judgement, HOLDS_UNREADABLE,
			xformat("nothing to look for: the value of %s: is empty", question->op));
	if (text_equals(question->op, "equals"))
		holds = text_equals(question->text, wanted);
	else if (text_equals(question->op, "matches"))
		holds = pattern_pick(question->wanted, question->text, NULL, err);
	else if (text_equals(question->op, "contains"))
		holds = collapsed ? contains_words(question->text, wanted, question->wanted)
				  : strstr(question->text, wanted) != NULL;
	else
		return error_set(err, EXIT_INVALID, "unknown condition '%s'", question->op);
	if (holds < 0)
		return -1;
	return conclude(judgement, holds ? HOLDS : HOLDS_NOT, xstrdup(question->text));
}

/* The number in text, or NULL after concluding that there is not exactly one. */
static char *number_in(const char *text, const char *language, const char *whose,
		       struct judgement *judgement)
{
	static const char *const troubles[] = {
		[NUMBER_NONE] = "no number",
		[NUMBER_SEVERAL] = "more than one number",
		[NUMBER_ABBREVIATED] = "an abbreviated number",
	};
	char *number;
	enum number_reading reading = number_read(text, language, &number);

	if (reading != NUMBER_READ)
		conclude(judgement, reading == NUMBER_SEVERAL ? HOLDS_AMBIGUOUS : HOLDS_UNREADABLE,
			 xformat("%s in %s'%s'", troubles[reading], whose, text));
	return number;
}

/* A script writes plain numbers; a variable may hold one as the page spelt it. */
static char *wanted_number(const struct question *question, struct error *err)
{
	char *number = decimal_parse(question->wanted);

	if (!number && number_read(question->wanted, question->language, &number) != NUMBER_READ) {
		error_set(err, EXIT_INVALID, "%s: needs a number, not '%s'", question->op,
			  question->wanted);
		malformed(err);
	}
	return number;
}

static int compare(const struct question *question, const char *number, char *found,
		   struct judgement *judgement, struct error *err)
{
	AUTO_FREE char *wanted = wanted_number(question, err);

	conclude(judgement, HOLDS_NOT, found);
	if (!wanted)
		return -1;
	int order = decimal_compare(number, wanted);
	if (text_equals(question->op, order == 0 ? "equals" : order > 0 ? "above" : "below"))
		judgement->holding = HOLDS;
	return 0;
}

static int judge_change(const struct question *question, const char *now,
			struct variables *variables, struct judgement *judgement, struct error *err)
{
	const char *pattern = json_string(question->condition, "pattern");
	AUTO_FREE char *stored =
		variables_get(variables, json_text(question->condition, "from"), err);
	AUTO_FREE char *picked = NULL;

	/* The variable holds the whole earlier text, or only the number that capture picked. */
	if (!stored || (pattern && pattern_pick(pattern, stored, &picked, err) < 0))
		return -1;
	AUTO_FREE char *before = NULL;
	if (number_read(stored, question->language, &before) != NUMBER_READ)
		before = number_in(picked ? picked : stored, question->language, "the earlier ",
				   judgement);
	if (!before)
		return 0;
	AUTO_FREE char *change = decimal_subtract(now, before);
	return compare(question, change,
		       xformat("a change of %s (from %s to %s)", change, before, now), judgement,
		       err);
}

int condition_compare(const cJSON *condition, const char *number, const char *language,
		      struct judgement *judgement, struct error *err)
{
	struct question question = {condition, json_text(condition, "op"),
				    json_text(condition, "value"), number, language};

	return compare(&question, number, xstrdup(number), judgement, err);
}

/* Attributes are written for machines. */
static const char *language_for(const cJSON *condition, const cJSON *reading)
{
	return property_of(condition) ? NULL : json_string(reading, "lang");
}

static bool is_numeric(const cJSON *condition)
{
	return json_get(condition, "number") ||
	       text_has_word("above below", json_text(condition, "op"));
}

int condition_operand(const cJSON *condition, const cJSON *reading, char **operand,
		      struct judgement *judgement, struct error *err)
{
	bool styled = json_get(condition, "style") != NULL;
	const char *attr = property_of(condition);
	const char *pattern = json_string(condition, "pattern");
	const char *raw = attr ? json_string(json_get(reading, styled ? "styles" : "attrs"), attr)
			       : json_string(reading, "text");

	*operand = NULL;
	if (!raw)
		return conclude(judgement, HOLDS_UNREADABLE,
				attr ? xformat("no %s %s", attr, styled ? "style" : "attribute")
				     : xstrdup("no text"));
	AUTO_FREE char *text =
		!attr && json_bool(reading, "page") ? text_collapse(raw) : xstrdup(raw);
	AUTO_FREE char *picked = NULL;
	if (pattern && pattern_pick(pattern, text, &picked, err) < 0)
		return -1;
	if (pattern && !picked)
		return conclude(judgement, HOLDS_UNREADABLE,
				xformat("nothing matching %s in '%s'", pattern, text));
	const char *words = picked ? picked : text;
	*operand = is_numeric(condition)
			   ? number_in(words, language_for(condition, reading), "", judgement)
			   : xstrdup(words);
	return 0;
}

static int judge_one(const cJSON *condition, const cJSON *reading, struct variables *variables,
		     struct judgement *judgement, struct error *err)
{
	struct question question = {condition, json_text(condition, "op"),
				    json_text(condition, "value"), NULL,
				    language_for(condition, reading)};
	AUTO_FREE char *operand = NULL;

	judgement->expected = condition_in_words(condition);
	if (text_equals(question.op, "is"))
		return judge_state(question.wanted, json_get(reading, "states"), judgement);
	if (is_numeric(condition) && !text_has_word("equals above below", question.op)) {
		error_set(err, EXIT_INVALID, "number: does not go with %s:", question.op);
		return malformed(err);
	}
	if (condition_operand(condition, reading, &operand, judgement, err) < 0)
		return -1;
	question.text = operand;
	if (!operand)
		return 0;
	if (json_is(condition, "number", "changed-by"))
		return judge_change(&question, operand, variables, judgement, err);
	if (is_numeric(condition))
		return compare(&question, operand, xstrdup(operand), judgement, err);
	return judge_text(&question, !property_of(condition) && json_bool(reading, "page"),
			  judgement, err);
}

/* A reading may have a second text, as with what a style sheet adds. Either may meet a condition.
 */
static int judge_either(const cJSON *condition, const cJSON *reading, struct variables *variables,
			struct judgement *judgement, struct error *err)
{
	struct judgement second = {0};

	if (judge_one(condition, reading, variables, judgement, err) < 0)
		return -1;
	if (judgement->holding == HOLDS || !json_string(reading, "also"))
		return 0;
	AUTO_JSON cJSON *other = json_copy(reading);
	json_set_string(other, "text", json_string(reading, "also"));
	int outcome = judge_one(condition, other, variables, &second, err);
	if (outcome == 0 && second.holding == HOLDS)
		judgement->holding = HOLDS;
	judgement_release(&second);
	return outcome;
}

bool holding_outranks(enum holding later, enum holding earlier)
{
	return earlier == HOLDS || (earlier == HOLDS_NOT && later > HOLDS_NOT);
}

int conditions_judge(const cJSON *conditions, const cJSON *reading, struct variables *variables,
		     struct judgement *judgement, struct error *err)
{
	*judgement = (struct judgement){HOLDS, xstrdup(""), xstrdup("")};
	JSON_EACH (condition, conditions) {
		struct judgement one = {0};

		if (json_is(condition, "op", "count"))
			continue;
		if (judge_either(condition, reading, variables, &one, err) < 0) {
			judgement_release(&one);
			judgement_release(judgement);
			return -1;
		}
		if (holding_outranks(one.holding, judgement->holding)) {
			struct judgement outranked = *judgement;

			*judgement = one;
			one = outranked;
		}
		judgement_release(&one);
	}
	return 0;
}

void judgement_release(struct judgement *judgement)
{
	free(judgement->expected);
	free(judgement->found);
	*judgement = (struct judgement){.holding = HOLDS_UNREADABLE};
}
