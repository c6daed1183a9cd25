/* What the gate makes of one result. */
#include "audit/readiness/gate.h"
#include "core/stream/status.h"
#include "language/script/grammar.h"

static char *describe_failure(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	return xformat("failed at line %d (%s): %s", json_int(failure, "line", 0),
		       json_text(failure, "reason"), json_text(failure, "message"));
}

char *judge_clean(const cJSON *result)
{
	if (status_is(result, STATUS_SKIPPED))
		return xformat("was skipped: %s", json_text(result, "skip"));
	if (status_is(result, STATUS_FLAKY) || json_int(result, "attempts", 1) > 1)
		return xstrdup("needed a retry");
	if (!status_is(result, STATUS_PASSED))
		return describe_failure(result);
	if (json_int(result, "repairs", 0) > 0)
		return xstrdup("passed only because of a repair");
	return NULL;
}

char *judge_negative(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");

	if (status_is(result, STATUS_SKIPPED))
		return xstrdup("was skipped, but must fail at a check");
	if (!failure)
		return xstrdup("passed, but must fail at a check");
	if (status_is(result, STATUS_FAILED) && command_has(failure, TRAIT_CHECKS) &&
	    reason_is(failure, REASON_MISMATCH | REASON_NOT_FOUND))
		return NULL;
	AUTO_FREE char *failed = describe_failure(result);
	return xformat("must fail at a check, but %s", failed);
}

/* The failure may then be of aite's own making. */
static bool was_cut_across(const cJSON *result)
{
	const cJSON *steps = json_get(result, "steps");
	int step = json_int(json_get(result, "failure"), "step", 0);
	bool failed_last = json_bool(cJSON_GetArrayItem(steps, step - 1), "finally");

	JSON_EACH (request, json_get(result, "stopped")) {
		if (failed_last || !json_bool(request, "finally"))
			return true;
	}
	return false;
}

char *judge_fault(const cJSON *result, const char **outcome)
{
	const cJSON *failure = json_get(result, "failure");
	bool injected = json_bool(result, "fault_injected");
	bool by_script = status_is(result, STATUS_FAILED) &&
			 !reason_is(failure, REASON_CRASHED | REASON_SESSION);

	*outcome = "inconclusive";
	if (injected && by_script) {
		*outcome = was_cut_across(result) ? "stopped" : "noticed";
		return NULL;
	}
	if (status_is(result, STATUS_PASSED)) {
		*outcome = "unnoticed";
		return xstrdup(injected ? "the test stayed green"
					: "the test stayed green in a run that never came to it");
	}
	if (!failure)
		return xstrdup("the run never came to it");
	AUTO_FREE char *failed = describe_failure(result);
	return xformat("the run %s, and not because of the fault", failed);
}
