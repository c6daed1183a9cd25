/* What the gate makes of results that are hard to bring about in a browser. */
#include "audit/readiness/gate.h"
#include "check.h"

/* Each takes the result. */
static bool accepts(char *(*judge)(const cJSON *), cJSON *result)
{
	AUTO_FREE char *objection = judge(result);

	cJSON_Delete(result);
	return !objection;
}

static const char *outcome_of(cJSON *result, bool injected)
{
	const char *outcome;

	json_set_bool(result, "fault_injected", injected);
	free(judge_fault(result, &outcome));
	cJSON_Delete(result);
	return outcome;
}

static cJSON *failed(const char *verb, const char *reason)
{
	return json_build("{status:'failed', failure:{verb:%s, reason:%s}}", verb, reason);
}

static void test_judging(void)
{
	CHECK(accepts(judge_clean, json_build("{status:'passed', repairs:%d}", 0)));
	CHECK(!accepts(judge_clean, json_build("{status:'passed', repairs:%d}", 1)));
	CHECK(!accepts(judge_clean, json_build("{status:'flaky'}")));
	CHECK(!accepts(judge_clean, json_build("{status:'skipped'}")));
	CHECK(!accepts(judge_clean, json_build("{status:'unheard-of'}")));

	CHECK(accepts(judge_negative, failed("verify", "mismatch")));
	CHECK(!accepts(judge_negative, failed("click", "not-found")));
	CHECK(!accepts(judge_negative, failed("verify", "crashed")));
	CHECK(!accepts(judge_negative, failed("verify", "ambiguous")));
	CHECK(!accepts(judge_negative, json_build("{status:'passed'}")));

	CHECK_TEXT(outcome_of(failed("verify", "mismatch"), true), "noticed");
	CHECK_TEXT(outcome_of(failed("verify", "mismatch"), false), "inconclusive");
	CHECK_TEXT(outcome_of(failed("verify", "crashed"), true), "inconclusive");
	CHECK_TEXT(outcome_of(json_build("{status:'passed'}"), true), "unnoticed");
	CHECK_TEXT(outcome_of(json_build("{status:'passed'}"), false), "unnoticed");
}

static void test_listing_faults(void)
{
	AUTO_JSON cJSON *test =
		json_build("{steps:[{commands:[{verb:'goto'}]}, {commands:["
			   "{verb:'click', options:{optional:%b}}, {verb:'type'}]}]}",
			   true);
	AUTO_JSON cJSON *result =
		json_build("{steps:[{commands:[{effects:[{kind:'navigation'}, "
			   "{kind:'write'}]}]}, {commands:[{effects:[{kind:'write'}]}]}]}");
	AUTO_JSON cJSON *trials = faults_list(test, result);
	AUTO_BUF struct buf listed = {0};

	JSON_EACH (trial, trials) {
		const cJSON *fault = json_get(trial, "fault");

		buf_format(&listed, "%s %d.%d ", json_text(fault, "kind"),
			   json_int(fault, "step", 0),
			   json_int(fault, "command", json_int(fault, "write", 0)));
	}
	CHECK_TEXT(buf_text(&listed), "withhold 2.2 error 0.1 swallow 0.1 error 0.2 swallow 0.2 ");
}

static void test_playwright_report(void)
{
	AUTO_JSON cJSON *report = json_build(
		"{suites:[{suites:[{specs:[{title:'a', tests:[{status:'expected', results:["
		"{status:'failed', error:{message:'\033[2mexpect(\033[22mlocator)'}}]}, "
		"{results:[{status:'failed'}, {status:'passed'}]}]}]}]}]}");
	AUTO_JSON cJSON *empty = json_build("{suites:[]}");
	struct error err;
	AUTO_JSON cJSON *results = playwright_results(report, &err);

	CHECK_TEXT(json_text(json_get(json_first(results), "failure"), "message"),
		   "expect(locator)");
	CHECK(accepts(judge_negative, json_copy(json_first(results))));
	CHECK_NEW_TEXT(judge_clean(cJSON_GetArrayItem(results, 1)), "needed a retry");
	CHECK(!playwright_results(empty, &err));
}

int main(void)
{
	test_judging();
	test_listing_faults();
	test_playwright_report();
	return check_finish();
}
