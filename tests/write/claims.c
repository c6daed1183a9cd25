/* What follows from a journey's claims: how a step is judged, and which faults it must notice. */
#include "check.h"
#include "write/author/objections.h"
#include "write/author/sorting.h"
#include "write/author/unnoticed.h"
#include "write/author/writer.h"
#include "write/live/draft.h"
#include "write/live/folding.h"

static struct error err;

/* Its steps are its sentences, and `sorted` is the model's answer. */
static cJSON *draft_of(const char *steps, const char *sorted)
{
	AUTO_FREE char *text = xformat("test \"t\"\n%s", steps);
	cJSON *draft = draft_parse(text, "a.aite", &err);
	int number = 0;

	check_that(draft, __FILE__, __LINE__, err.text);
	JSON_EACH (step, json_get(draft, "steps"))
		json_set_number(step, "sentence", ++number);
	sorting_read(draft, sorted);
	return draft;
}

static void sorting(void)
{
	AUTO_JSON cJSON *draft =
		draft_of("step 'A pear costs 1.5.'\nreload\n"
			 "step 'Zahle 3, dann ist die Summe 12, und geh.'\nreload\n"
			 "step 'Open what is new.'\nreload\n"
			 "step 'The list is empty.'\nreload\n",
			 "1. Check\n2 save check: ist die summe 12\n3 do\n");
	const cJSON *step = json_first(json_get(draft, "steps"));

	CHECK_TEXT(sorting_tag(step), "check");
	CHECK_TEXT(json_text(step->next, "claim"), "ist die Summe 12");
	CHECK(json_bool(step->next, "saves"));
	CHECK_TEXT(sorting_tag(step->next->next), "do");
	CHECK_TEXT(sorting_tag(step->next->next->next), "do, check");
}

/* Whether these lines may stand for a sentence that only checks, after a record was made. */
static bool may_check_marked(const char *marks, const char *sentence, const char *lines)
{
	AUTO_FREE char *sorted = xformat("1 save\n2 check %s\n", marks);
	AUTO_FREE char *steps =
		xformat("step 'Add one.'\ntype label:Name 'kiwi {{runid}}'\nstep '%s'\n%s\n",
			sentence, lines);
	AUTO_JSON cJSON *draft = draft_of(steps, sorted);
	AUTO_JSON cJSON *objections = cJSON_CreateArray();
	cJSON *first = json_first(json_get(draft, "steps"));
	struct talk talk = {.licence = {.wording = sentence, .briefing = ""}};

	json_set(first->next, "proposed", cJSON_DetachItemFromObject(first->next, "commands"));
	objections_to_step(&talk, json_get(first, "commands"), first->next, objections);
	return !json_first(objections);
}

static bool may_check(const char *sentence, const char *lines)
{
	return may_check_marked("", sentence, lines);
}

static void marks(void)
{
	const char *gone = "Birne steht nicht mehr da.";
	const char *soon = "Nach höchstens 10 Sekunden steht Birne da.";

	CHECK(may_check_marked("[absent]", gone, "verifyNot text:Birne"));
	CHECK(!may_check_marked("[absent]", gone, "verify text:Birne"));
	CHECK(!may_check_marked("[present]", "Birne steht da.", "verifyNot text:Birne"));
	CHECK(may_check_marked("[present]", "It is not hard to see Pear.", "verify text:Pear"));
	CHECK(may_check_marked("[Present, limit 10]", soon, "verify text:Birne timeout:10s"));
	CHECK(!may_check_marked("[present, limit 10]", soon, "verify text:Birne timeout:60s"));
	CHECK(!may_check_marked("[present]", "Birne steht da.", "verify text:Birne timeout:10s"));
	CHECK(may_check_marked("[present, amount 3]", "Es sind drei Zeilen.",
			       "verify role:row count:3"));
	CHECK(!may_check_marked("[present, amount 3]", "Es sind drei Zeilen.",
				"verify role:row count:1"));
	CHECK(may_check_marked("[above]", "Es kostet mehr als 4.",
			       "verify css:.n number:value above:4"));
	CHECK(!may_check_marked("[above]", "Es kostet mehr als 4.",
				"verify css:.n number:value below:4"));
	CHECK(may_check_marked("[unworded]", "Die Anmeldung gilt.",
			       "verify role:link name:Abmelden"));
}

static void checking(void)
{
	CHECK(may_check("It is listed.", "verify text:'kiwi {{runid}}'"));
	CHECK(may_check("It is listed.",
			"type label:Q {{runid}}\npress Enter\nverify text:'kiwi {{runid}}'"));
	CHECK(may_check("A pear costs 1.5.",
			"type role:searchbox pear\nverify text:1.5 within:pear"));
	CHECK(!may_check("A pear costs 1.5.",
			 "type label:Price 1.5\npress Enter\nverify text:1.5"));
	CHECK(!may_check("A pear costs 1.5.", "request PUT /pear body:1.5\nverify text:1.5"));
	CHECK(may_check("I am signed in.", "verify role:link name:'Log out'"));
	CHECK(!may_check("I am signed in.", "verify text:'Log out'"));
	CHECK(!may_check("I am signed in as Ada.", "verify role:link name:'Log out'"));
	CHECK(may_check("I am signed in as Ada.",
			"verify role:link name:'Log out'\nverify text:Ada"));
	CHECK(may_check("The save button is gone.", "verifyNot role:button name:'Save changes'"));
	CHECK(may_check("Die Anmeldeseite sagt „Bye“.",
			"verify role:button name:Login\nverify text:Bye"));
	CHECK(!may_check("There is a refund button.", "verify role:button name:Return"));
	CHECK(!may_check("It has a star.", "verify role:link name:'Star 0'"));
	CHECK(!may_check("It is listed.", "reload waive:no\nverify text:'kiwi {{runid}}'"));
}

static cJSON *fault(int line, const char *kind, const char *request, bool noticed)
{
	return json_build(
		"{file:'a.aite', line:%d, what:%s, request:%s, fault:{kind:%s}, outcome:%s}", line,
		kind, request, kind, noticed ? "noticed" : "unnoticed");
}

/* Takes the faults. The step has a `type` on line 3 and a `click` on line 4. */
static const char *fate(const char *sorted, const char *claim, cJSON *faults)
{
	AUTO_FREE char *steps = xformat("step 'Send it.'\ntype label:Note hello\nclick "
					"text:Send\nstep '%s'\nverify text:Sent\n",
					claim);
	AUTO_JSON cJSON *draft = draft_of(steps, sorted);
	AUTO_JSON cJSON *waivable = cJSON_CreateArray();
	AUTO_BUF struct buf trouble = {0};

	unnoticed_settle(draft, draft, faults, waivable, &trouble);
	cJSON_Delete(faults);
	AUTO_FREE char *text = draft_text(draft);
	if (!trouble.length)
		return strstr(text, "waive:") ? "waived" : "lost";
	return json_first(waivable) ? "offered" : "owed";
}

static cJSON *with_click_noticed(cJSON *unnoticed)
{
	return json_build("[%J, %J]", fault(4, "withhold", NULL, true), unnoticed);
}

static void faults(void)
{
	const char *saves = "1 save\n2 check";
	const char *does = "1 do\n2 check";

	CHECK_TEXT(fate(does, "It is refused.",
			with_click_noticed(fault(4, "swallow", "POST /a", false))),
		   "waived");
	CHECK_TEXT(fate(saves, "It is sent.",
			with_click_noticed(fault(4, "swallow", "POST /a", false))),
		   "owed");
	CHECK_TEXT(fate(saves, "It is sent.",
			json_build("[%J, %J]", fault(4, "swallow", "POST /a", true),
				   fault(4, "swallow", "POST /seen", false))),
		   "offered");
	CHECK_TEXT(
		fate(does, "It is refused.", with_click_noticed(fault(3, "withhold", NULL, false))),
		"waived");
	CHECK_TEXT(
		fate(saves, "It is sent.", with_click_noticed(fault(3, "withhold", NULL, false))),
		"offered");
	CHECK_TEXT(
		fate(does, "It says hello.", with_click_noticed(fault(3, "withhold", NULL, false))),
		"owed");
	CHECK_TEXT(
		fate(saves, "It is sent.", json_build("[%J]", fault(4, "withhold", NULL, false))),
		"owed");
	cJSON *rare = fault(4, "swallow", "POST /draft", false);
	json_set_bool(rare, "unreached", true);
	CHECK_TEXT(fate(saves, "It is sent.", with_click_noticed(json_copy(rare))), "owed");
	CHECK_TEXT(fate(saves, "It is sent.",
			json_build("[%J, %J]", fault(4, "swallow", "POST /a", true), rare)),
		   "waived");
}

static bool may_become(const char *held, const char *revised)
{
	AUTO_JSON cJSON *before = draft_parse_lines(held, "a.aite", &err);
	AUTO_JSON cJSON *after = draft_parse_lines(revised, "a.aite", &err);

	binding_settle(json_first(before));
	return binding_vet(json_first(before), json_get(json_first(after), "commands"), &err) == 0;
}

static void narrowing(void)
{
	CHECK(may_become("verify css:.n equals:a", "verify css:.n within:Mine equals:a"));
	CHECK(!may_become("verify css:.n equals:a", "verify css:.n within:Mine contains:a"));
	CHECK(!may_become("verify css:.n within:Ours equals:a",
			  "verify css:.n within:Mine equals:a"));
	CHECK(!may_become("verify css:.n index:1 equals:a",
			  "verify css:.n within:Mine index:1 equals:a"));
	CHECK(may_become("verify text:a", "verify text:a timeout:20s"));
	CHECK(!may_become("verifyNot text:a", "verifyNot text:a within:Mine"));
	CHECK(!may_become("verify css:.n count:1", "verify css:.n within:Mine count:1"));
	CHECK(!may_become("verify css:.n every:true equals:a",
			  "verify css:.n within:Mine every:true equals:a"));
}

static void folding(void)
{
	static const char *const rows[] = {"a0000001", "a0000002", "a0000003",
					   "a0000004", "a0000005", "mine0000",
					   "a0000006", "pear",     "a0000007"};
	AUTO_JSON cJSON *items = cJSON_CreateArray();
	AUTO_BUF struct buf shown = {0};

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		cJSON_AddItemToArray(items, json_build("{words:%s}", rows[i]));
		cJSON_AddItemToArray(items, json_build("{words:'x'}"));
	}
	folding_leftovers(items, "mine0000");
	JSON_EACH (item, items)
		buf_format(&shown, "%s%s ", json_text(item, "words"), json_text(item, "text"));
	CHECK_TEXT(buf_text(&shown), "a0000001 x a0000002 x … 3 more rows like these, left by "
				     "other runs mine0000 x a0000006 x pear x a0000007 x ");
}

int main(void)
{
	sorting();
	checking();
	marks();
	faults();
	narrowing();
	folding();
	return check_finish();
}
