#include "triage/verdict/suggest.h"

#include "core/results/result.h"
#include "triage/verdict/changes.h"
#include "triage/verdict/inquiry.h"

/* Tests that fail for one cause are shown together. The first one found stands. */
static void name_cause(struct inquiry *inquiry, const char *cause)
{
	if (!json_get(inquiry->suggestion, "cause"))
		json_set_string(inquiry->suggestion, "cause", cause);
}

static bool failure_mentions(const cJSON *failure, const char *text)
{
	return strstr(json_text(failure, "message"), text) ||
	       strstr(json_text(failure, "found"), text);
}

static bool is_unreachable(const cJSON *failure)
{
	static const char *const signs[] = {
		"ERR_CONNECTION", "ERR_NAME_",  "ERR_INTERNET", "ERR_ADDRESS", "ERR_TIMED_OUT",
		"ERR_NETWORK",    "ERR_PROXY",  "ERR_TUNNEL",   "ERR_CERT",    "ERR_SSL",
		"ERR_EMPTY",      "to connect", "resolve host",
	};

	for (size_t i = 0; i < COUNT_OF(signs); i++) {
		if (failure_mentions(failure, signs[i]))
			return true;
	}
	return false;
}

/* The verdict when the test never got a fair try at the app, else NULL. */
static const char *judge_surroundings(struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;
	const cJSON *fault = inquiry_request(inquiry, "fault");
	const char *answer = json_text(fault, "now");
	bool at_start = json_is(failure, "verb", "start");
	bool loads = text_has_word("start goto reload request", json_text(failure, "verb"));

	if (json_int(failure, "exit", 0) == EXIT_INVALID) {
		because(inquiry, "The script cannot be run as it is written or set up.");
		return "script";
	}
	if (json_bool(failure, "limit")) {
		because(inquiry,
			"aite cannot do this as it is written, which says nothing of the app.");
		return "script";
	}
	if (reason_is(failure, REASON_SESSION)) {
		because(inquiry, "The saved session is missing or has expired.");
	} else if (reason_is(failure, REASON_CRASHED) || status_is(inquiry->result, STATUS_ERROR)) {
		because(inquiry, "Chrome, or something that the test needs, stopped working.");
	} else if ((loads && is_unreachable(failure)) ||
		   (at_start &&
		    (reason_is(failure, REASON_TIMEOUT) || text_has_word("502 503 504", answer)))) {
		because(inquiry, "The site could not be reached, so the app was not tried.");
		name_cause(inquiry, "The site could not be reached");
	} else if (text_equals(answer, "429")) {
		because(inquiry, "%s answered 429: too many requests.", json_text(fault, "url"));
	} else {
		return NULL;
	}
	return "environment";
}

static void cite_request(struct inquiry *inquiry, const cJSON *request)
{
	AUTO_FREE char *cause =
		xformat("%s %s %s %s", json_text(request, "method"), json_text(request, "url"),
			strlen(json_text(request, "now")) == 3 ? "answers" : "fails with",
			json_text(request, "now"));

	if (json_string(request, "was"))
		because(inquiry, "%s, where it used to answer %s.", cause,
			json_text(request, "was"));
	else
		because(inquiry, "%s.", cause);
	name_cause(inquiry, cause);
}

/* Cites each sign that the app is broken, and returns whether there is any. */
static bool cite_breakage(struct inquiry *inquiry)
{
	const cJSON *fault = inquiry_request(inquiry, "fault");
	const cJSON *lost =
		inquiry_request(inquiry, "write") ? NULL : inquiry_request(inquiry, "lost");
	const cJSON *exception = json_first(json_get(inquiry->changes, "errors"));

	if (fault)
		cite_request(inquiry, fault);
	if (exception) {
		because(inquiry, "The page threw %s uncaught exception: %s",
			inquiry->has_green ? "a new" : "an", json_text(exception, "text"));
		name_cause(inquiry, json_text(exception, "text"));
	}
	if (lost)
		because(inquiry, "%s %s used to be sent, and no longer is.",
			json_text(lost, "method"), json_text(lost, "url"));
	if (inquiry->page.blank)
		because(inquiry, "The page is blank, or most of it is missing.");
	if (inquiry->page.trouble)
		because(inquiry, "The page now says: \"%s\"", inquiry->page.trouble);
	return json_first(json_get(inquiry->suggestion, "because")) != NULL;
}

static const char *judge_reason(struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;
	const char *verb = json_text(inquiry->failure, "verb");
	bool is_check = text_has_word("verify verifyNot wait request call", verb);

	if (reason_is(failure, REASON_AMBIGUOUS))
		return judge_ambiguous_target(inquiry);
	if (reason_is(failure, REASON_COVERED | REASON_DISABLED | REASON_NO_EFFECT))
		return judge_stuck_control(inquiry);
	if (reason_is(failure, REASON_MISMATCH) ||
	    (is_check && reason_is(failure, REASON_NOT_FOUND)))
		return judge_check(inquiry);
	if (reason_is(failure, REASON_NOT_FOUND | REASON_DRIFTED))
		return judge_missing_target(inquiry);
	if (reason_is(failure, REASON_DIALOG))
		because(inquiry, "The page's dialogs are not those that the script announces.");
	else
		because(inquiry, "Nothing in the evidence points at the app or at the script.");
	return "unsure";
}

/* A broken page explains most failures, but not a control that was plainly renamed or doubled. */
static const char *judge_broken_page(struct inquiry *inquiry)
{
	struct inquiry otherwise = *inquiry;
	AUTO_JSON cJSON *reasons = cJSON_CreateObject();

	otherwise.suggestion = reasons;
	const char *verdict = judge_reason(&otherwise);
	bool has_stand_in = json_get(inquiry->failure, "proposal") ||
			    reason_is(inquiry->failure, REASON_AMBIGUOUS);
	bool is_untried = !inquiry->passed_before && !text_equals(verdict, "app") &&
			  !text_starts(json_text(inquiry_request(inquiry, "fault"), "now"), "5");

	if (text_equals(verdict, "script") && has_stand_in) {
		because(inquiry, "But the evidence points both ways. %s",
			cJSON_GetStringValue(json_first(json_get(reasons, "because"))));
		return "unsure";
	}
	if (text_equals(verdict, "app"))
		json_append(inquiry->suggestion, "because",
			    json_copy(json_first(json_get(reasons, "because"))));
	return is_untried ? "unsure" : "app";
}

static const char *judge(struct inquiry *inquiry)
{
	const char *verdict = judge_surroundings(inquiry);
	const cJSON *silence = inquiry_request(inquiry, "silence");

	if (verdict)
		return verdict;
	if (silence && !inquiry_request(inquiry, "fault")) {
		because(inquiry,
			"%s %s had not answered by then: the server may be slow, or stuck.",
			json_text(silence, "method"), json_text(silence, "url"));
		return "unsure";
	}
	verdict = cite_breakage(inquiry) ? judge_broken_page(inquiry) : judge_reason(inquiry);
	if (text_equals(verdict, "unsure") && !inquiry->has_green)
		because(inquiry, "There is no green run of this test here to compare with.");
	else if (text_equals(verdict, "unsure") && !inquiry->passed_before)
		because(inquiry, "The script has been edited since the test last passed.");
	return verdict;
}

static bool green_has(const cJSON *green, const cJSON *command)
{
	JSON_EACH (step, json_get(green, "steps")) {
		if (json_list_has(json_get(step, "sources"), json_text(command, "source")))
			return true;
	}
	return false;
}

/* Whether every command up to the failure has passed as it is now written. */
static bool green_ran(const cJSON *green, const cJSON *result)
{
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (!status_is(command, STATUS_SKIPPED) && !green_has(green, command))
				return false;
		}
	}
	return true;
}

void suggest_verdict(cJSON *result, const cJSON *green, bool is_locked)
{
	struct inquiry inquiry = {.result = result, .failure = json_get(result, "failure")};
	enum outcome outcome = result_outcome(result);

	if (outcome != OUTCOME_FAILED && outcome != OUTCOME_FLAKY)
		return;
	inquiry.suggestion = json_build("{verdict:'flaky', because:[]}");
	json_set(result, "suggestion", inquiry.suggestion);
	if (outcome == OUTCOME_FLAKY) {
		because(&inquiry, "The same test failed, and then passed on a rerun.");
		return;
	}
	json_set(result, "changes", changes_since(result, green));
	inquiry.changes = json_get(result, "changes");
	inquiry.has_green = green != NULL;
	inquiry.passed_before = green ? green_ran(green, result) : is_locked;
	page_clues_read(result, green, &inquiry.page);
	json_set_string(inquiry.suggestion, "verdict", judge(&inquiry));
	page_clues_release(&inquiry.page);
}
