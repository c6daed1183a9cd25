#include "repair/lock/gate.h"

#include "check.h"
#include "repair/lock/effects.h"
#include "repair/lock/run_values.h"

#define SENT "{kind:'write', method:'POST', url:'/orders/*'}"
#define SAVED "{kind:'write', method:'POST', url:'/orders/*', ok:true}"
#define SLOW "{kind:'write', method:'POST', url:'/orders/*', ok:true, slow:true}"
#define REFUSED "{kind:'write', method:'POST', url:'/orders/*', failed:'500'}"
#define POLL "{kind:'write', method:'POST', url:'/poll', ok:true}"
#define DELETED "{kind:'write', method:'DELETE', url:'/orders/*', ok:true}"
#define UPKEEP "{kind:'write', method:'POST', url:'/token/refresh', ok:true}"
#define MOVED "{kind:'navigation', url:'/thanks'}"

static const struct {
	const char *expected, *seen, *strays;
	bool repaired;
	enum gate_state state;
} cases[] = {
	{"[]", "[]", "[]", false, GATE_PASSES},
	{"[]", "[" REFUSED "]", "[]", false, GATE_PASSES},
	{"[" SAVED "]", "[" SAVED "," POLL "]", "[]", false, GATE_PASSES},
	{"[" SAVED "," MOVED "]", "[" MOVED "]", "[]", false, GATE_NO_EFFECT},
	{"[" SAVED "," POLL "]", "[" POLL "]", "[]", false, GATE_NO_EFFECT},
	{"[" SAVED "," MOVED "]", "[" POLL "," MOVED "]", "[]", false, GATE_PARTLY},
	{"[" SAVED "," UPKEEP "]", "[" SAVED "]", "[]", false, GATE_NO_EFFECT},
	{"[" UPKEEP "," MOVED "]", "[" MOVED "]", "[]", false, GATE_NO_EFFECT},
	{"[" SAVED "," POLL "]", "[{kind:'write', method:'POST', url:'/poll', polls:true}]", "[]",
	 false, GATE_NO_EFFECT},
	{"[" SAVED "]", "[]", "[]", false, GATE_NO_EFFECT},
	{"[" MOVED "]", "[{kind:'dialog'}]", "[]", false, GATE_NO_EFFECT},
	{"[{kind:'dialog'}]", "[]", "[]", false, GATE_PASSES},
	{"[" SAVED "]", "[" SENT "]", "[]", false, GATE_AWAITS_ANSWER},
	{"[" SLOW "]", "[" SENT "]", "[]", false, GATE_PASSES},
	{"[" SAVED "]", "[" REFUSED "]", "[]", false, GATE_WRITE_FAILS},
	{"[" SAVED "]", "[" REFUSED "," SAVED "]", "[]", false, GATE_PASSES},
	{"[" SENT "]", "[" REFUSED "]", "[]", false, GATE_PASSES},
	{"[" SAVED "]", "[" POLL "]", "[]", false, GATE_DOES_OTHERWISE},
	{"[" SAVED "]", "[" POLL "]", "[" POLL "]", false, GATE_NO_EFFECT},
	{"[" SAVED "]", "[" POLL "," POLL "," POLL "]", "[]", false, GATE_NO_EFFECT},
	{"[" POLL "]", "[" REFUSED "]", "[]", false, GATE_NO_EFFECT},
	{"[" SAVED "]", "[]", "[" SAVED "]", false, GATE_PASSES_EARLY},
	{"[" SAVED "]", "[" SAVED "," POLL "]", "[]", true, GATE_PASSES},
	{"[" SAVED "," MOVED "]", "[" MOVED "]", "[]", true, GATE_REPAIR_DIFFERS},
	{"[" SAVED "]", "[" DELETED "]", "[]", true, GATE_REPAIR_DIFFERS},
	{"[" SAVED "]", "[" SAVED "," DELETED "]", "[]", true, GATE_REPAIR_DIFFERS},
	{"[]", "[" SAVED "]", "[]", true, GATE_REPAIR_DIFFERS},
	{"[]", "[" MOVED "]", "[]", true, GATE_REPAIR_DIFFERS},
	{"[]", "[" POLL "]", "[" POLL "]", true, GATE_PASSES},
};

static void test_judging(void)
{
	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		AUTO_JSON cJSON *expected = json_build(cases[i].expected);
		AUTO_JSON cJSON *seen = json_build(cases[i].seen);
		AUTO_JSON cJSON *strays = json_build(cases[i].strays);
		AUTO_FREE char *what = xformat("case %zu", i);
		struct gate_case gate = {expected, seen, strays, cases[i].repaired, NULL};

		check_that(gate_judge(&gate) == cases[i].state, __FILE__, __LINE__, what);
	}
}

static void test_lessons(void)
{
	AUTO_JSON cJSON *seen = json_build("[" SENT "," POLL "," MOVED "," SAVED "]");
	AUTO_JSON cJSON *strays = json_build("[" POLL "]");
	AUTO_JSON cJSON *lesson = gate_lesson(&(struct gate_case){.seen = seen, .strays = strays});

	CHECK_NEW_TEXT(effects_phrase(lesson), "navigation to /thanks, POST /orders/*");
	CHECK(json_bool(cJSON_GetArrayItem(lesson, 1), "ok"));
	AUTO_JSON cJSON *again = gate_lesson(&(struct gate_case){.expected = lesson, .seen = seen});
	CHECK(again == NULL);
}

static void test_run_values(void)
{
	AUTO_JSON cJSON *values =
		json_build("{runid:'kqzwpx', repo:'api-kqzwpx', n:'2', who:'Ada B', none:''}");
	AUTO_JSON cJSON *beacon =
		json_build("{kind:'write', url:'http://a/collect', tentative:true}");

	CHECK_NEW_TEXT(run_values_hide(values, "API-KQZWPX, xkqzwpx, 2 of 12"),
		       "{{repo}}, x{{runid}}, {{n}} of 12");
	CHECK_NEW_TEXT(effect_path(values, "http://h:81/api/v1/Ada%20B/api-kqzwpx/issues/17?t=1#c"),
		       "/api/v1/*/*/issues/*");
	CHECK_NEW_TEXT(effect_path(values, "http://h:81/#/orders/9f3a?x=1"), "/#/orders/*");
	CHECK_NEW_TEXT(effect_path(values, "http://h:81"), "/");
	CHECK(effect_normalise(values, beacon) == NULL);
}

static void test_a_link_that_became_a_button(void)
{
	AUTO_JSON cJSON *expected = json_build("[" MOVED "]");
	AUTO_JSON cJSON *seen = json_build("[" SAVED "," MOVED "]");

	CHECK(gate_judge(&(struct gate_case){expected, seen, NULL, true, "/orders/*"}) ==
	      GATE_PASSES);
	CHECK(gate_judge(&(struct gate_case){expected, seen, NULL, true, "/thanks"}) ==
	      GATE_REPAIR_DIFFERS);
}

static void test_run_ids(void)
{
	for (int i = 0; i < 500; i++) {
		AUTO_FREE char *id = run_values_new_id();

		CHECK(id[0] >= 'a' && strpbrk(id, "0123456789") != NULL);
	}
}

int main(void)
{
	test_judging();
	test_lessons();
	test_run_values();
	test_run_ids();
	test_a_link_that_became_a_button();
	return check_finish();
}
