#include "repair/locate/rank.h"

#include "check.h"
#include "repair/locate/rules.h"

#define BUTTON "tag:'button', role:'button', is_button:true, width:100, height:20, x:40, "
#define SAVE "{" BUTTON "text:'Save', id:'save', y:100}"
#define MAIN(words) "{" BUTTON "id:'save', y:100, " words "}"
#define FIELD(words) "{tag:'input', kind:'field', name:'phone', label:'" words "'}"
#define CLOSE "{" BUTTON "text:'Close issue', y:100}"
#define ROW(words) "{" BUTTON "text:'Remind', record:'" words "'}"

#define LINK(words, path)                                                                          \
	"{tag:'a', role:'link', kind:'control', text:'" words "', href:'" path "'}"
#define PLACED(tag, words, y)                                                                      \
	"{tag:'" tag "', kind:'control', sole:true, width:90, height:20, x:40, y:" #y              \
	", text:'" words "'}"

static const struct {
	const char *target, *lookalikes, *candidates;
	enum located outcome;
	int index;
	const char *rule;
} cases[] = {
	{SAVE, "[]", "[{tag:'a', text:'Help'}," SAVE "]", LOCATED_FOUND, 1, NULL},
	{SAVE, "[]", "[" MAIN("text:'Save now'") "]", LOCATED_REPAIRED, 0, NULL},
	{SAVE, "[]", "[" MAIN("text:'Save as draft'") "]", LOCATED_DRIFTED, 0, "reworded"},
	{SAVE, "[]", "[" MAIN("text:'Store'") "]", LOCATED_DRIFTED, 0, "reworded"},
	{MAIN("text:'Uložit'"), "[]", "[" MAIN("text:'Smazat'") "]", LOCATED_DRIFTED, 0,
	 "reworded"},
	{MAIN("text:'Kaufen'"), "[]", "[" MAIN("text:'Verkaufen'") "]", LOCATED_DRIFTED, 0,
	 "reworded"},
	{MAIN("text:'Delete'"), "[]", "[" MAIN("text:'Delete all'") "]", LOCATED_DRIFTED, 0,
	 "reworded"},
	{MAIN("text:'Save', lang:'en'"), "[]", "[" MAIN("text:'Uložit', lang:'cs'") "]",
	 LOCATED_REPAIRED, 0, NULL},
	{MAIN("text:'Go', title:'Run the action'"), "[]",
	 "[" MAIN("text:'Run', title:'Run the action'") "]", LOCATED_REPAIRED, 0, NULL},
	{MAIN("text:'Go', title:'Actions'"), "[{text:'Clear', title:'Actions'}]",
	 "[" MAIN("text:'Run', title:'Actions'") "]", LOCATED_DRIFTED, 0, "reworded"},
	{FIELD("Phone"), "[]", "[" FIELD("Mobile") "]", LOCATED_REPAIRED, 0, NULL},
	{SAVE, "[]", "[{" BUTTON "text:'Delete', id:'save', y:100}]", LOCATED_DRIFTED, 0,
	 "destructive"},
	{SAVE, "[{text:'Preview'}]", "[{" BUTTON "text:'Preview', id:'save', y:100}]",
	 LOCATED_NOT_FOUND, 0, "existed"},
	{SAVE, "[]", "[{tag:'a', text:'Help'}]", LOCATED_NOT_FOUND, 0, "absent"},
	{SAVE, "[]", "[]", LOCATED_NOT_FOUND, -1, "absent"},
	{"{}", "[]", "[{}, {}]", LOCATED_NOT_FOUND, 0, "absent"},
	{CLOSE, "[]",
	 "[{" BUTTON "text:'Close issue as done', y:100}, {" BUTTON
	 "text:'Close issue as stale', y:160}]",
	 LOCATED_AMBIGUOUS, 0, "tie"},
	{ROW("INV-2 Birch"), "[]", "[" ROW("INV-3 Birch") "]", LOCATED_NOT_FOUND, 0,
	 "other-record"},
	{ROW("INV-2 Birch"), "[]", "[" ROW("INV-3 Birch") "," ROW("INV-2 Birch overdue") "]",
	 LOCATED_FOUND, 1, NULL},
	{CLOSE, "[{text:'Close issue'}]", "[" CLOSE "]", LOCATED_DRIFTED, 0, "tie"},
	{"{" BUTTON "text:'Pay', testid:'pay-7'}", "[]", "[{" BUTTON "text:'Pay', testid:'pay-8'}]",
	 LOCATED_DRIFTED, 0, "meaning"},
	{LINK("this form", "/u/2/password/"), "[]",
	 "[" LINK("Reset password", "/u/2/password/") "]", LOCATED_REPAIRED, 0, NULL},
	{LINK("Edit user", "/user/2/"), "[]", "[" LINK("Delete user", "/user/2/") "]",
	 LOCATED_DRIFTED, 0, "destructive"},
	{PLACED("a", "Choose all", 300), "[]", "[" PLACED("button", "Choose all subjects", 320) "]",
	 LOCATED_REPAIRED, 0, NULL},
	{PLACED("a", "Choose all", 300), "[]", "[" PLACED("button", "Choose all subjects", 620) "]",
	 LOCATED_DRIFTED, 0, "weak"},
	{"{tag:'a', text:'Shop', href:'/s', neighbor_text:'Home Help', y:40, width:9, height:9}",
	 "[]",
	 "[{tag:'a', text:'Shop', neighbor_text:'Legal', y:4000, width:9, height:9},"
	 " {tag:'a', text:'Blog', neighbor_text:'Home Help'}]",
	 LOCATED_NOT_FOUND, 1, "absent"},
};

static void test_outcomes(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		AUTO_JSON cJSON *target = json_build(cases[i].target);
		AUTO_JSON cJSON *lookalikes = json_build(cases[i].lookalikes);
		AUTO_JSON cJSON *candidates = json_build(cases[i].candidates);
		struct ranking ranking;

		rank(&(struct question){target, candidates, lookalikes, .is_gated = true},
		     &ranking);
		AUTO_FREE char *wanted =
			xformat("%zu: %s %d %s", i, located_name(cases[i].outcome), cases[i].index,
				cases[i].rule ? cases[i].rule : "");
		CHECK_NEW_TEXT(xformat("%zu: %s %d %s", i, located_name(ranking.outcome),
				       ranking.index, ranking.rule ? ranking.rule : ""),
			       wanted);
		ranking_release(&ranking);
	}
}

static void test_a_strategy_that_keeps_missing(void)
{
	AUTO_JSON cJSON *target = json_build("{" BUTTON "id:'b', name:'go'}");
	AUTO_JSON cJSON *candidates = json_build("[{" BUTTON "id:'b'}, {" BUTTON "name:'go'}]");

	for (int trusted = 0; trusted < 2; trusted++) {
		AUTO_JSON cJSON *misses = json_build(trusted == 0 ? "{name:3}" : "{id:3}");
		struct ranking ranking;

		rank(&(struct question){target, candidates, .misses = misses}, &ranking);
		CHECK(ranking.index == trusted);
		ranking_release(&ranking);
	}
}

static void test_alarms(void)
{
	AUTO_JSON cJSON *newest = json_build("{role:'link', text:'Fix', href:'/1', listed:true}");
	AUTO_JSON cJSON *next =
		json_build("{role:'link', text:'Remove logs', href:'/2', listed:true}");
	AUTO_JSON cJSON *button = json_build("{role:'button', text:'Remove'}");
	AUTO_JSON cJSON *three = json_build("{role:'button', text:'Inbox (3)'}");
	AUTO_JSON cJSON *four = json_build("{role:'button', text:'Inbox (14)'}");

	CHECK(rules_alarm(newest, next) == NULL);
	CHECK(!rules_relabelled(newest, next));
	CHECK(rules_relabelled(newest, button));
	CHECK(!rules_relabelled(three, four));
	CHECK_NEW_TEXT(rules_alarm(newest, button), "its label now says \"remove\"");
}

int main(void)
{
	test_outcomes();
	test_a_strategy_that_keeps_missing();
	test_alarms();
	return check_finish();
}
