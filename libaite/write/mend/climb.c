#include "write/mend/climb.h"

#include "core/base/interrupt.h"
#include "core/results/result.h"
#include "language/script/script.h"
#include "model/prompt.h"
#include "run/suite/reset.h"
#include "write/author/talk.h"
#include "write/live/commands.h"
#include "write/live/draft.h"
#include "write/live/telling.h"
#include "write/mend/confirmation.h"
#include "write/mend/patch.h"
#include "write/mend/smallest.h"

enum {
	MOST_LINES = 5,
	TURNS_PER_RUNG = 2,
};

/* What a rung comes to. -1 is an error; with EXIT_FAILED it ends only that rung. */
enum progress {
	STUCK,
	FURTHER, /* the line works now, and a later one needs repair */
	GREEN,
};

struct climb {
	const struct settings *settings;
	struct talk talk;
	cJSON *patch;
	cJSON *test;   /* as patched */
	cJSON *result; /* of that test */
	cJSON *report;
	bool page_is_at_failure;
};

static int commands_passed(const cJSON *result)
{
	int count = 0;

	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands"))
			count += status_is(command, STATUS_PASSED);
	}
	return count;
}

static const cJSON *command_at(const cJSON *test_or_result, int place)
{
	JSON_EACH (step, json_get(test_or_result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (place-- == 0)
				return command;
		}
	}
	return NULL;
}

static const cJSON *failing_command(const struct climb *climb)
{
	return command_at(climb->test, commands_passed(climb->result));
}

static bool is_misaimed(const cJSON *failure)
{
	return reason_is(failure,
			 REASON_NOT_FOUND | REASON_DRIFTED | REASON_AMBIGUOUS | REASON_COVERED) &&
	       !text_has_word("verify verifyNot wait", json_string(failure, "verb"));
}

static int check_repairable(const struct climb *climb, struct error *err)
{
	const cJSON *failure = json_get(climb->result, "failure");
	const cJSON *command = failing_command(climb);
	const char *source = json_text(failure, "source");

	if (!failure)
		return error_set(err, EXIT_FAILED, "it passes as it stands");
	if (reason_is(failure,
		      REASON_NAVIGATION | REASON_SESSION | REASON_CRASHED | REASON_TIMEOUT) ||
	    !status_is(climb->result, STATUS_FAILED) || json_is(failure, "verb", "start"))
		return error_set(err, EXIT_FAILED, "no target can mend this: %s",
				 json_text(failure, "message"));
	if (json_int(command, "line", 0) != json_int(failure, "line", 0) ||
	    (!json_is(command, "source", source) && !strstr(source, MASK_STAND_IN)))
		return error_set(err, EXIT_FAILED,
				 "the script has changed since that run; run it again");
	return 0;
}

static int open_browser(struct climb *climb, struct error *err)
{
	struct live *live = &climb->talk.live;

	if (live->state)
		return 0;
	if (live_start(live, climb->settings, NULL, err) < 0)
		return -1;
	replace_string(&live->script, json_text(climb->patch, "file"));
	return live_serve_script_folder(live, err);
}

static cJSON *rerun(struct climb *climb, cJSON *patch, bool to_look, struct error *err)
{
	AUTO_JSON cJSON *test = patch_test_under_lock(patch, err);

	climb->page_is_at_failure = false;
	if (!test || open_browser(climb, err) < 0 || reset_app(climb->settings, err) < 0)
		return NULL;
	return (to_look ? live_replay : live_run)(&climb->talk.live, test, err);
}

static void exchange(cJSON **a, cJSON **b)
{
	cJSON *held = *a;

	*a = *b;
	*b = held;
}

static bool confirms(const struct climb *climb, const cJSON *replacement)
{
	return confirmation_offered(failing_command(climb), json_get(climb->result, "failure"),
				    replacement);
}

static int vet_and_patch(const struct climb *climb, cJSON *patch, const cJSON *replacement,
			 struct error *err)
{
	const cJSON *failing = failing_command(climb);
	AUTO_JSON cJSON *lock_note = confirmation_lock_note(climb->test, failing);

	if (!confirms(climb, replacement)) {
		const cJSON *previous = command_at(climb->test, commands_passed(climb->result) - 1);

		if (smallest_vet(previous, failing, replacement, err) < 0 ||
		    patch_replace(patch, failing, replacement, err) < 0)
			return -1;
	} else if (confirmation_vet(failing, replacement, err) < 0 ||
		   patch_confirm(patch, failing, json_first(replacement)->next, lock_note, err) <
			   0) {
		return -1;
	}
	AUTO_JSON cJSON *patched = patch_test_for_guard(patch, err);
	AUTO_JSON cJSON *original = patch_test(patch, true, err);
	return patched && original ? talk_guard_tests(original, patched, err) : -1;
}

/* `place` is that of the replacement's last command. */
static int check_confirmed(const struct climb *climb, const cJSON *result, int place,
			   struct error *err)
{
	AUTO_JSON cJSON *ran =
		json_build("[%j, %j]", command_at(result, commands_passed(climb->result)),
			   command_at(result, place));

	return confirmation_check_effects(climb->test, failing_command(climb), ran, result, err);
}

static int attempt(struct climb *climb, const cJSON *replacement, struct error *err)
{
	int place = commands_passed(climb->result) + cJSON_GetArraySize(replacement) - 1;
	AUTO_JSON cJSON *patch = json_copy(climb->patch);

	if (vet_and_patch(climb, patch, replacement, err) < 0)
		return -1;
	AUTO_JSON cJSON *test = patch_test(patch, false, err);
	if (!test)
		return -1;
	AUTO_JSON cJSON *result = rerun(climb, patch, false, err);
	const cJSON *failure = json_get(result, "failure");
	if (!result)
		return -1;
	if (json_get(command_at(result, place), "repair"))
		return error_set(err, EXIT_FAILED, "the new target does not find its element");
	if (!status_is(result, STATUS_PASSED) &&
	    (commands_passed(result) <= place || !is_misaimed(failure))) {
		AUTO_FREE char *why =
			failure ? failure_sentence(failure) : xstrdup(json_text(result, "skip"));

		return error_set(err, EXIT_FAILED, "the rerun did not pass: %s: %s",
				 json_text(failure, "source"), why);
	}
	if (confirms(climb, replacement) && check_confirmed(climb, result, place, err) < 0)
		return -1;
	exchange(&climb->patch, &patch);
	exchange(&climb->test, &test);
	exchange(&climb->result, &result);
	climb->page_is_at_failure = !json_get(climb->test, "session");
	return failure ? FURTHER : GREEN;
}

static int ask_ranker(struct climb *climb, struct error *err)
{
	const cJSON *proposal = json_get(json_get(climb->result, "failure"), "proposal");

	if (!json_string(proposal, "target"))
		return error_set(err, EXIT_FAILED, "it has no proposal");
	if (!json_bool(proposal, "plausible"))
		return error_set(err, EXIT_FAILED, "%s is not safe to try: %s",
				 json_text(proposal, "to"), json_text(proposal, "refused"));
	AUTO_JSON cJSON *replacement = json_build("[%j]", failing_command(climb));
	cJSON *target = script_parse_target(json_text(proposal, "target"), err);
	if (!target)
		return -1;
	json_set(json_first(replacement), "target", target);
	return attempt(climb, replacement, err);
}

/* The model sees the page as the failure left it, so the test is run up to there. */
static int reach_failure(struct climb *climb, struct error *err)
{
	if (climb->page_is_at_failure)
		return 0;
	cJSON *result = rerun(climb, climb->patch, true, err);
	if (!result)
		return -1;
	cJSON_Delete(climb->result);
	climb->result = result;
	climb->page_is_at_failure = true;
	return check_repairable(climb, err);
}

static int vet_for_model(struct climb *climb, const cJSON *replacement, struct error *err)
{
	const cJSON *proposal = json_get(json_get(climb->result, "failure"), "proposal");

	JSON_EACH (command, replacement) {
		if (json_is(json_get(command, "target"), "source",
			    json_string(proposal, "target")) &&
		    !json_bool(proposal, "plausible"))
			return error_set(err, EXIT_FAILED, "%s is not safe to try: %s",
					 json_text(proposal, "to"), json_text(proposal, "refused"));
		if (!commands_alike(command, failing_command(climb)) &&
		    talk_vet(&climb->talk, NULL, command, err) < 0)
			return -1;
	}
	return 0;
}

static int take_turn(struct climb *climb, struct error *err)
{
	struct talk *talk = &climb->talk;
	const cJSON *failing = failing_command(climb);
	AUTO_FREE char *script = xstrdup(patch_text_of(climb->patch, failing));
	AUTO_FREE char *line =
		xformat("Line %d: %s", json_int(failing, "line", 0), json_text(failing, "source"));
	AUTO_BUF struct buf context = {0};
	AUTO_JSON cJSON *reply = NULL;

	talk_license(talk, script);
	tell_failure(&talk->feedback, json_get(climb->result, "failure"));
	prompt_add_section(&context, "The script", script);
	prompt_add_section(&context, "The failing line", line);
	int turn = talk_turn(talk, "repair", buf_text(&context), &reply, err);
	if (turn <= 0)
		return turn;
	AUTO_JSON cJSON *replacement = smallest_replacement(climb->test, failing, reply, err);
	if (json_get(reply, "weakening"))
		return error_set(err, EXIT_FAILED, "the guard objects: the model added '%s'",
				 json_text(reply, "weakening"));
	turn = !replacement || vet_for_model(climb, replacement, err) < 0
		       ? -1
		       : attempt(climb, replacement, err);
	return turn < 0 && err->exit == EXIT_FAILED ? talk_refuse(talk, err) : turn;
}

static int ask_model(struct climb *climb, enum model_tier tier, struct error *err)
{
	int progress = STUCK;

	if (!model_configured(climb->settings))
		return error_set(err, EXIT_FAILED, "no model is set");
	if (tier == MODEL_STRONG && !model_has_both(climb->settings))
		return error_set(err, EXIT_FAILED, "no second model is set");
	climb->talk.tier = tier;
	talk_forget_refusals(&climb->talk);
	error_set(err, EXIT_FAILED, "it wrote no command");
	for (int turn = 0; progress == STUCK && turn < TURNS_PER_RUNG; turn++)
		progress = reach_failure(climb, err) < 0 ? -1 : take_turn(climb, err);
	return progress == STUCK ? -1 : progress;
}

/* A model that is late or broken is one more rung that failed. A cap or a wrong setting is not. */
static int climb_line(struct climb *climb, struct error *err)
{
	static const char *const rungs[] = {"ranker", "cheap", "strong"};
	int line = json_int(json_get(climb->result, "failure"), "line", 0);

	for (int rung = 0; rung < (int)COUNT_OF(rungs); rung++) {
		int progress =
			rung == 0 ? ask_ranker(climb, err)
				  : ask_model(climb, rung == 1 ? MODEL_CHEAP : MODEL_STRONG, err);

		json_append(climb->report, "rungs",
			    json_build("{rung:%s, line:%d, outcome:%s, why:%s}", rungs[rung], line,
				       progress < 0 ? "failed" : "repaired",
				       progress < 0 ? err->text : NULL));
		if (progress >= 0) {
			if (rung > 0 || !json_get(climb->report, "by"))
				json_set_string(climb->report, "by", rungs[rung]);
			return progress;
		}
		if (err->exit == EXIT_INVALID || interrupt_pending() ||
		    check_repairable(climb, err) < 0)
			return -1;
	}
	return error_set(err, EXIT_FAILED, "nothing repaired line %d", line);
}

static int climb_test(struct climb *climb, struct error *err)
{
	if (talk_start(&climb->talk, climb->settings, "repair", err) < 0 ||
	    !(climb->test = patch_test(climb->patch, false, err)))
		return -1;
	for (int lines = 0; lines < MOST_LINES; lines++) {
		int progress = check_repairable(climb, err) < 0 ? -1 : climb_line(climb, err);

		if (progress != FURTHER)
			return progress < 0 ? -1 : 0;
	}
	return error_set(err, EXIT_FAILED, "more than %d lines need repair; write it anew",
			 MOST_LINES);
}

cJSON *repair_climb(const struct settings *settings, const cJSON *result, struct error *err)
{
	struct climb climb = {
		.settings = settings,
		.patch = patch_new(json_text(result, "file"), json_text(result, "name")),
		.result = json_copy(result),
	};
	AUTO_JSON cJSON *report = climb.report = json_build("{rungs:[], steps:[]}");
	struct error unclosed;
	int code = climb_test(&climb, err);

	json_set(report, "patch", code == 0 ? json_steal(&climb.patch) : NULL);
	if (code < 0) {
		json_set_string(report, "why", err->text);
		json_set(report, "by", NULL);
	}
	JSON_EACH (step, json_get(climb.result, "steps"))
		json_append(report, "steps",
			    json_build("{name:%j, status:%j}", json_get(step, "name"),
				       json_get(step, "status")));
	json_set(report, "usage", usage_to_json(&climb.talk.model.usage));
	live_close(&climb.talk.live, &unclosed);
	talk_release(&climb.talk);
	cJSON_Delete(climb.patch);
	cJSON_Delete(climb.test);
	cJSON_Delete(climb.result);
	return code == 0 || err->exit == EXIT_FAILED ? json_steal(&report) : NULL;
}
