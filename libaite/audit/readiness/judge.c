/* What the gate makes of one result. */
#include "audit/readiness/gate.h"

static char *describe_failure(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	return xformat("failed at line %d (%s): %s", json_int(failure, "line", 0),
		       json_text(failure, "reason"), json_text(failure, "message"));
}

char *judge_clean(const cJSON *result)
{
	if (json_is(result, "status", "skipped"))
		return xformat("was skipped: %s", json_text(result, "skip"));
	if (json_is(result, "status", "flaky") || json_int(result, "attempts", 1) > 1)
		return xstrdup("needed a retry");
	if (!json_is(result, "status", "passed"))
		return describe_failure(result);
	if (json_int(result, "repairs", 0) > 0)
		return xstrdup("passed only because of a repair");
	return NULL;
}

char *judge_negative(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	if (json_is(result, "status", "skipped"))
		return xstrdup("was skipped, but must fail at a check");
	if (!failure)
		return xstrdup("passed, but must fail at a check");
	if (json_is(result, "status", "failed") &&
	    text_has_word("verify verifyNot", json_text(failure, "verb")) &&
	    text_has_word("mismatch not-found", json_text(failure, "reason")))
		return NULL;
	AUTO_FREE char *failed = describe_failure(result);
	return xformat("must fail at a check, but %s", failed);
}

char *judge_fault(const cJSON *result, const char **outcome)
{
	const cJSON *failure = json_get(result, "failure");
	bool injected = json_bool(result, "fault_injected");
	bool by_script = json_is(result, "status", "failed") &&
			 !text_has_word("crashed session", json_text(failure, "reason"));

	*outcome = "inconclusive";
	if (injected && by_script) {
		*outcome = "noticed";
		return NULL;
	}
	if (injected && json_is(result, "status", "passed")) {
		*outcome = "unnoticed";
		return xstrdup("the test stayed green");
	}
	if (!failure)
		return xstrdup("the run never came to it");
	AUTO_FREE char *failed = describe_failure(result);
	return xformat("the run %s, and not because of the fault", failed);
}
