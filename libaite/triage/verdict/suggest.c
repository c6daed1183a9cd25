#include "triage/verdict/suggest.h"

#include "core/results/result.h"
#include "language/script/grammar.h"
#include "triage/verdict/changes.h"
#include "triage/verdict/inquiry.h"

static void weigh_failure(struct inquiry *inquiry)
{
	const cJSON *failure = inquiry->failure;
	bool is_check = command_has(failure, TRAIT_AWAITS | TRAIT_CALLS_OUT);

	if (json_get(failure, "cause"))
		weigh_fallen_check(inquiry);
	else if (reason_is(failure, REASON_AMBIGUOUS))
		weigh_ambiguous_target(inquiry);
	else if (reason_is(failure, REASON_COVERED | REASON_DISABLED | REASON_NO_EFFECT))
		weigh_stuck_control(inquiry);
	else if (reason_is(failure, REASON_MISMATCH) ||
		 (is_check && reason_is(failure, REASON_NOT_FOUND)))
		weigh_check(inquiry);
	else if (reason_is(failure, REASON_NOT_FOUND | REASON_DRIFTED))
		weigh_missing_target(inquiry);
}

static cJSON *weigh(struct inquiry *inquiry)
{
	if (!weigh_surroundings(inquiry) && !weigh_new_demands(inquiry)) {
		weigh_failure(inquiry);
		weigh_breakage(inquiry);
	}
	if (!json_first(inquiry->findings))
		find_for(inquiry, SIDE_NONE, SLIGHT,
			 "Nothing in the evidence points at the app or at the script.");
	cJSON *suggestion = inquiry_conclude(inquiry);
	if (json_is(suggestion, "verdict", "unsure") && !(inquiry->green && inquiry->passed_before))
		json_append(
			suggestion, "because",
			cJSON_CreateString(
				inquiry->green
					? "The script has been edited since the test last passed."
					: "There is no green run of this test here to compare "
					  "with."));
	return suggestion;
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

static bool green_showed(const struct scene *scene, const char *words)
{
	return *words && strstr(json_text(scene->was, "text"), words);
}

/* Like words that were there all along are not what the check found in place of its own. */
static void quote_successor(const struct inquiry *inquiry, cJSON *failure)
{
	static const char *const outlining[] = {"box", "crop", "outlined"};
	const struct scene *scene = &inquiry->scene;

	if (!inquiry->reworded || !json_list_has(scene->text.gained, inquiry->reworded) ||
	    !json_is(failure, "missing", "target") ||
	    !green_showed(scene, json_text(json_first(json_get(failure, "near")), "text")))
		return;
	AUTO_FREE char *successor = xstrdup(inquiry->reworded);
	json_set_string(failure, "found", successor);
	AUTO_JSON cJSON *misses = cJSON_DetachItemFromObject(failure, "near");
	JSON_EACH (miss, misses) {
		if (!green_showed(scene, json_text(miss, "text")))
			json_append(failure, "near", json_copy(miss));
	}
	for (size_t i = 0; i < COUNT_OF(outlining); i++)
		json_set(failure, outlining[i], NULL);
}

void suggest_verdict(cJSON *result, const cJSON *green, bool is_locked)
{
	const cJSON *failure = json_get(result, "failure");

	if (result_outcome(result) == OUTCOME_FLAKY)
		json_set(result, "suggestion",
			 json_build("{verdict:'flaky', because:[%s]}",
				    "The same test failed, and then passed on a rerun."));
	if (result_outcome(result) != OUTCOME_FAILED)
		return;
	json_set(result, "changes", changes_since(result, green));
	AUTO_JSON cJSON *findings = cJSON_CreateArray();
	struct inquiry inquiry = {
		.result = result,
		.failure = failure,
		.command = json_get(failure, "command"),
		.changes = json_get(result, "changes"),
		.green = green,
		.passed_before = green ? green_ran(green, result) : is_locked,
		.findings = findings,
	};

	scene_read(result, green, &inquiry.scene);
	json_set(result, "suggestion", weigh(&inquiry));
	quote_successor(&inquiry, json_get(result, "failure"));
	scene_release(&inquiry.scene);
	free(inquiry.cause);
}
