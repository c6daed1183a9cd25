#include "triage/mend/drafts.h"

#include "core/stream/status.h"
#include "language/script/edit.h"
#include "language/script/grammar.h"
#include "language/script/print.h"
#include "repair/locate/hazards.h"
#include "triage/mend/drafting.h"

static void offer_target(const struct drafting *drafting, const char *about, const cJSON *candidate,
			 bool is_grave)
{
	const char *target = json_string(candidate, "target");
	const char *was = json_text(drafting->failure, "source");
	struct error unfit;
	AUTO_FREE char *now = target ? script_retarget_line(was, target, &unfit) : NULL;
	cJSON *mend = drafting_offer(drafting, about, now);

	if (!mend)
		return;
	AUTO_FREE char *hazard = hazard_gained(was, now);
	if (command_has(drafting->failure, TRAIT_AWAITS))
		json_set_bool(mend, "check", true);
	else if (is_grave || hazard)
		json_set_bool(mend, "grave", true);
	else if (json_get(candidate, "reworded"))
		json_set_bool(mend, "unvouched", true);
}

static void draft_move(const struct drafting *drafting)
{
	offer_target(drafting, "The same control, where it is now",
		     json_get(drafting->failure, "elsewhere"), false);
}

static void draft_proposal(const struct drafting *drafting)
{
	const cJSON *proposal = json_get(drafting->failure, "proposal");
	const char *rule = json_text(proposal, "rule");
	AUTO_FREE char *about = xformat("Use %s, though %s", json_text(proposal, "to"),
					json_text(proposal, "refused"));

	if (text_has_word("weak tie", rule) && scene_only_lost_controls(&drafting->scene))
		return;
	offer_target(drafting, about, proposal, !text_has_word("weak reworded strict tie", rule));
}

/* Twins in other rows send the same write, so a trial could not tell that it hit the wrong one. */
static void draft_choices(const struct drafting *drafting, bool was_used)
{
	bool is_ambiguous = reason_is(drafting->failure, REASON_AMBIGUOUS);

	JSON_EACH (choice, json_get(drafting->failure, "near")) {
		AUTO_FREE char *about =
			xformat("%s: %s%s", is_ambiguous ? "One of the matches" : "A near miss",
				json_text(choice, "description"),
				was_used ? ", which the green run used" : "");
		bool is_other = json_bool(choice, "is_other");

		if (json_bool(choice, "was_used") == was_used && (is_ambiguous || !is_other))
			offer_target(drafting, about, choice, is_other);
	}
}

/* The action now asks first, and a yes must cause what the action used to. */
static void draft_answer(const struct drafting *drafting)
{
	const cJSON *failure = drafting->failure;
	AUTO_JSON cJSON *command = json_copy(drafting->command);
	cJSON *options = json_get(command, "options");

	if (!json_get(failure, "dialog") || json_is(json_get(failure, "dialog"), "kind", "alert") ||
	    !command_has(command, TRAIT_GATED) || json_get(options, "dialog"))
		return;
	json_set_string(options, "dialog", "accept");
	AUTO_FREE char *now = script_print_command(command);
	drafting_offer(drafting, "Say yes to the new question", now);
}

static void draft_for_action(struct drafting *drafting)
{
	/* A target that is still there, though hidden, is a better guess than its like. */
	bool is_hidden = json_bool(drafting->failure, "hidden");

	draft_answer(drafting);
	draft_move(drafting);
	if (is_hidden)
		draft_openers(drafting);
	draft_proposal(drafting);
	draft_choices(drafting, true);
	draft_choices(drafting, false);
	if (!is_hidden &&
	    reason_is(drafting->failure, REASON_NOT_FOUND | REASON_DRIFTED | REASON_COVERED))
		draft_openers(drafting);
}

static void draft_for_check(struct drafting *drafting)
{
	if (json_bool(drafting->failure, "hidden"))
		draft_openers(drafting);
	draft_new_words(drafting);
}

static void draft_for_command(struct drafting *drafting)
{
	const cJSON *failure = drafting->failure;
	bool wants_field = draft_filling(drafting);

	if (reason_is(failure, REASON_AMBIGUOUS) || !json_is(failure, "verb", "verify"))
		draft_for_action(drafting);
	else if (!wants_field && reason_is(failure, REASON_NOT_FOUND | REASON_MISMATCH))
		draft_for_check(drafting);
}

/* A control that is no successor of the target may be the menu that has swallowed it. */
static void draft_vouched(const struct drafting *drafting, const cJSON *vouched)
{
	const char *now = json_text(vouched, "now");
	bool inserts = json_bool(vouched, "inserts");

	if (!inserts)
		drafting_offer(drafting, json_text(vouched, "about"), now);
	if (inserts || json_is(drafting->failure, "verb", "click"))
		drafting_offer_before(
			drafting, inserts ? json_text(vouched, "about") : OPENS_THE_TARGET, now);
}

cJSON *mends_draft(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	struct drafting drafting = {.result = result,
				    .failure = failure,
				    .command = json_get(failure, "command"),
				    .mends = cJSON_CreateArray()};

	/* A check that held at first has the right words. */
	if (json_get(failure, "cause"))
		return drafting.mends;
	scene_read(result, json_get(result, "green"), &drafting.scene);
	if (json_get(result, "vouched"))
		draft_vouched(&drafting, json_get(result, "vouched"));
	else
		draft_for_command(&drafting);
	scene_release(&drafting.scene);
	return drafting.mends;
}
