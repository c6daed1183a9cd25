/* Conditions on all of a target's matches. */
#include "language/check/list.h"

#include "check.h"

static cJSON *collate_bytes(const cJSON *texts, void *unused)
{
	cJSON *steps = cJSON_CreateArray();

	(void)unused;
	for (const cJSON *at = json_first(texts); at->next; at = at->next) {
		int step = strcmp(at->next->valuestring, at->valuestring);

		cJSON_AddItemToArray(steps, cJSON_CreateNumber(step));
	}
	return steps;
}

/* Both are json_build() patterns. */
static char *judged(const char *conditions_pattern, const char *readings_pattern)
{
	static const char *const words[] = {"holds", "fails", "unreadable", "ambiguous"};
	AUTO_JSON cJSON *conditions = json_build(conditions_pattern);
	AUTO_JSON cJSON *readings = json_build(readings_pattern);
	struct list list = {readings, collate_bytes, NULL};
	struct variables variables = {0};
	struct list_judgement judgement;
	struct error err;
	int outcome = list_judge(conditions, &list, &variables, &judgement, &err);
	char *text = outcome < 0 ? xstrdup(err.code)
				 : xformat("%s: %s / %s / %d", words[judgement.whole.holding],
					   judgement.whole.expected, judgement.whole.found,
					   judgement.culprit);

	list_judgement_release(&judgement);
	return text;
}

static const char *const cases[][3] = {
	{"[{op:'contains', value:'tea'}]", "[{text:'tea'}, {text:'milk'}, {text:'oil'}]",
	 "fails: text containing tea / milk / 1"},
	{"[{op:'is', value:'checked'}]", "[{states:['checked']}, {states:['enabled']}]",
	 "unreadable: checked / nothing that can be checked / 1"},
	{"[{op:'order', value:'ascending'}]", "[{text:'10'}, {text:'9'}, {text:'9'}]",
	 "holds: texts in ascending order / them so / -1"},
	{"[{op:'order', value:'ascending', number:'value'}]", "[{text:'$10'}, {text:'$9.50'}]",
	 "fails: numbers in ascending order / \"9.5\" after \"10\" / 1"},
	{"[{op:'order', value:'descending', attr:'at'}]",
	 "[{attrs:{at:'c'}}, {attrs:{at:'a'}}, {attrs:{at:'b'}}]",
	 "fails: texts in descending order / \"b\" after \"a\" / 2"},
	{"[{op:'order', value:'ascending', number:'value'}]", "[{text:'1'}, {text:'free'}]",
	 "unreadable: numbers in ascending order / no number in 'free' / 1"},
	{"[{op:'equals', value:'0.3', number:'sum'}]", "[{text:'0.1'}, {text:'0.20'}]",
	 "holds: a sum of 0.3 / 0.3 / -1"},
	{"[{op:'equals', value:'999,50 €', number:'sum'}]",
	 "[{text:'1.000 €', lang:'de'}, {text:'−0,50 €', lang:'de'}]",
	 "holds: a sum of 999,50 € / 999.5 / -1"},
	{"[{op:'equals', value:'3', number:'sum'}]", "[{text:'1'}, {text:'2 of 5'}]",
	 "ambiguous: a sum of 3 / more than one number in '2 of 5' / 1"},
	{"[{op:'equals', value:'3', number:'sum', pattern:'(.) of'}]",
	 "[{text:'1 of 5'}, {text:'2 of 5'}]", "holds: a sum of 3 / 3 / -1"},
	{"[{op:'above', value:'2', number:'count'}]", "[{text:'a'}, {text:'b'}]",
	 "fails: a count above 2 / 2 / -1"},
	{"[{op:'equals', value:'x'}, {op:'above', value:'0', number:'sum'}]", "[{text:'y'}]",
	 "unreadable: a sum above 0 / no number in 'y' / 0"},
	{"[{op:'equals', value:'many', number:'count'}]", "[{text:'a'}]", "E003"},
};

int main(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++)
		CHECK_NEW_TEXT(judged(cases[i][0], cases[i][1]), cases[i][2]);
	return check_finish();
}
