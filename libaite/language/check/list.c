#include "language/check/list.h"

#include "language/check/decimal.h"

static bool is_total(const cJSON *condition)
{
	return text_has_word("sum count", json_text(condition, "number"));
}

bool condition_is_of_list(const cJSON *condition)
{
	return is_total(condition) || text_has_word("count are order", json_text(condition, "op"));
}

bool command_reads_list(const cJSON *command)
{
	const cJSON *options = json_get(command, "options");

	JSON_EACH (condition, json_get(command, "conditions")) {
		if (is_total(condition) || json_is(condition, "op", "order"))
			return true;
	}
	return json_bool(options, "every") || is_total(options);
}

static void blame(struct list_judgement *judgement, const cJSON *readings, int place)
{
	judgement->culprit = place;
	judgement->detail = xformat("at match %d of %d", place + 1, cJSON_GetArraySize(readings));
}

/* Sets *operands to what the condition reads in each match, unless one has nothing to read. */
static int read_operands(const cJSON *condition, const cJSON *readings, cJSON **operands,
			 struct list_judgement *judgement, struct error *err)
{
	AUTO_JSON cJSON *all = cJSON_CreateArray();
	int place = 0;

	JSON_EACH (reading, readings) {
		AUTO_FREE char *operand = NULL;

		if (condition_operand(condition, reading, &operand, &judgement->whole, err) < 0)
			return -1;
		if (!operand) {
			blame(judgement, readings, place);
			return 0;
		}
		cJSON_AddItemToArray(all, cJSON_CreateString(operand));
		place++;
	}
	*operands = json_steal(&all);
	return 0;
}

int list_total(const cJSON *qualifiers, const cJSON *readings, char **total,
	       struct list_judgement *judgement, struct error *err)
{
	AUTO_JSON cJSON *terms = NULL;

	*total = NULL;
	*judgement = (struct list_judgement){.culprit = -1};
	if (json_is(qualifiers, "number", "count")) {
		*total = xformat("%d", cJSON_GetArraySize(readings));
		return 0;
	}
	if (read_operands(qualifiers, readings, &terms, judgement, err) < 0)
		return -1;
	JSON_EACH (term, terms) {
		AUTO_FREE char *so_far = *total;

		*total = decimal_add(so_far ? so_far : "0", term->valuestring);
	}
	return 0;
}

static int judge_total(const cJSON *condition, const cJSON *readings,
		       struct list_judgement *judgement, struct error *err)
{
	const char *language = json_string(json_first(readings), "lang");
	int count = cJSON_GetArraySize(readings);
	AUTO_FREE char *total = NULL;

	if (list_total(condition, readings, &total, judgement, err) < 0)
		return -1;
	judgement->whole.expected = condition_in_words(condition);
	if (!total)
		return 0;
	if (json_is(condition, "number", "sum"))
		judgement->detail = xformat("over %d match%s", count, count == 1 ? "" : "es");
	return condition_compare(condition, total, language, &judgement->whole, err);
}

static cJSON *compare_numbers(const cJSON *numbers)
{
	cJSON *steps = cJSON_CreateArray();

	for (const cJSON *at = json_first(numbers); at && at->next; at = at->next) {
		int step = decimal_compare(at->next->valuestring, at->valuestring);

		cJSON_AddItemToArray(steps, cJSON_CreateNumber(step));
	}
	return steps;
}

/* The place of the first match that is out of order, or 0. Equal neighbours are in any order. */
static int first_misplaced(const cJSON *steps, bool ascending)
{
	int place = 0;

	JSON_EACH (step, steps) {
		place++;
		if (ascending ? step->valuedouble < 0 : step->valuedouble > 0)
			return place;
	}
	return 0;
}

static int judge_order(const cJSON *condition, const struct list *list,
		       struct list_judgement *judgement, struct error *err)
{
	bool numeric = json_get(condition, "number") != NULL;
	AUTO_JSON cJSON *operands = NULL;

	judgement->whole.expected = xformat("%s in %s order", numeric ? "numbers" : "texts",
					    json_text(condition, "value"));
	if (read_operands(condition, list->readings, &operands, judgement, err) < 0)
		return -1;
	if (!operands)
		return 0;
	AUTO_JSON cJSON *steps =
		numeric ? compare_numbers(operands) : list->collate(operands, list->arg);
	if (!steps)
		return -1;
	int place = first_misplaced(steps, json_is(condition, "value", "ascending"));
	if (!place) {
		judgement->whole.found = xstrdup("them so");
		return 0;
	}
	const cJSON *before = cJSON_GetArrayItem(operands, place - 1);
	judgement->whole.holding = HOLDS_NOT;
	judgement->whole.found =
		xformat("\"%s\" after \"%s\"", before->next->valuestring, before->valuestring);
	blame(judgement, list->readings, place);
	return 0;
}

static int judge_every(const cJSON *condition, const cJSON *readings, struct variables *variables,
		       struct list_judgement *judgement, struct error *err)
{
	AUTO_JSON cJSON *alone = json_build("[%j]", condition);
	int place = 0;

	JSON_EACH (reading, readings) {
		judgement_release(&judgement->whole);
		if (conditions_judge(alone, reading, variables, &judgement->whole, err) < 0)
			return -1;
		if (judgement->whole.holding != HOLDS) {
			blame(judgement, readings, place);
			break;
		}
		place++;
	}
	return 0;
}

static int judge_one(const cJSON *condition, const struct list *list, struct variables *variables,
		     struct list_judgement *judgement, struct error *err)
{
	if (is_total(condition))
		return judge_total(condition, list->readings, judgement, err);
	if (json_is(condition, "op", "order"))
		return judge_order(condition, list, judgement, err);
	return judge_every(condition, list->readings, variables, judgement, err);
}

int list_judge(const cJSON *conditions, const struct list *list, struct variables *variables,
	       struct list_judgement *judgement, struct error *err)
{
	*judgement = (struct list_judgement){.culprit = -1};
	JSON_EACH (condition, conditions) {
		struct list_judgement one = {.culprit = -1};

		if (json_is(condition, "op", "count"))
			continue;
		int outcome = judge_one(condition, list, variables, &one, err);
		if (outcome == 0 && holding_outranks(one.whole.holding, judgement->whole.holding)) {
			struct list_judgement outranked = *judgement;

			*judgement = one;
			one = outranked;
		}
		list_judgement_release(&one);
		if (outcome < 0)
			return -1;
	}
	return 0;
}

void list_judgement_release(struct list_judgement *judgement)
{
	judgement_release(&judgement->whole);
	replace_string(&judgement->detail, NULL);
}
