#include "run/turn.h"

#include <sys/param.h>

#include "language/script/grammar.h"
#include "run/failure.h"
#include "run/gate.h"
#include "run/review.h"
#include "run/visitor.h"

static bool is_watching(const cJSON *command)
{
	return command_has(command, TRAIT_WATCHES);
}

static bool checks_absence(const cJSON *command)
{
	const cJSON *condition = json_first(json_get(command, "conditions"));

	if (!json_get(command, "target"))
		return false;
	if (json_is(command, "verb", "verifyNot"))
		return !condition;
	return json_is(condition, "op", "count") &&
	       text_has_word("0 <1 <=0", json_text(condition, "value"));
}

static void count_matches(struct execution *x, const struct look *look, const cJSON *command)
{
	struct error unset;
	AUTO_JSON cJSON *target =
		variables_expand_tree(&x->variables, json_get(command, "target"), &unset);
	AUTO_MATCHES struct matches matches = {0};

	if (target && look_find(look, target, &matches) == ANSWERED)
		json_set_number(x->matches_before, json_text(target, "source"), matches.count);
}

/* What is there now may go after the action. What is not must not come, even for a moment. */
static void count_for_absences(struct execution *x)
{
	struct look look = look_begin(x->browser, visitor_tab(x), x->deadline);
	const cJSON *step = cJSON_GetArrayItem(json_get(x->test, "steps"), x->step - 1);
	const cJSON *command = x->written->next;

	look = look_once(&look);
	look.sighted = true;
	cJSON_Delete(x->matches_before);
	x->matches_before = cJSON_CreateObject();
	while (look.tab && step && (!command || is_watching(command))) {
		if (checks_absence(command))
			count_matches(x, &look, command);
		if (!command)
			step = step->next;
		command = command ? command->next : json_first(json_get(step, "commands"));
	}
}

int turn_matches_before(const struct execution *x)
{
	return json_int(x->matches_before, json_text(json_get(x->command, "target"), "source"), -1);
}

int turn_await(struct execution *x)
{
	bool reads_outside = json_is(x->command, "verb", "capture");

	if (x->step == 0 || json_get(x->command, "target") ||
	    (is_watching(x->command) && !reads_outside))
		return 0;
	/* Keys go to the focus, which is their target. */
	if (text_has_word("type press", json_text(x->command, "verb")))
		return 0;
	if (review_checks(x, reads_outside ? HORIZON_BRIEF : HORIZON_FAR) < 0)
		return -1;
	if (!reads_outside)
		count_for_absences(x);
	return 0;
}

/* The time so far was the last action's. */
static void restart_timeout(struct execution *x)
{
	x->deadline = MAX(x->deadline, clock_ms() + x->timeout);
}

/* A control that stops the work is of no use once that is over; nor is one that soon goes. */
static enum attempt await_work(struct execution *x, const struct look *look,
			       const struct element *element)
{
	struct look once = look_once(look);
	int exchanges = x->browser->exchanges;
	AUTO_JSON cJSON *haste = NULL;
	enum call_end end =
		look_ask_about(&once, element, work_question(x, "haste", HORIZON_USUAL), &haste);

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (json_bool(haste, "interrupts")) {
		review_forget(x);
		return ATTEMPT_DONE;
	}
	if (review_checks(x, json_bool(haste, "fresh") ? HORIZON_BRIEF : HORIZON_USUAL) < 0)
		return ATTEMPT_FAILED;
	if (x->browser->exchanges != exchanges)
		return ATTEMPT_AGAIN;
	/* All that was answered with the search, so the element was found with the work over. */
	restart_timeout(x);
	return ATTEMPT_DONE;
}

enum attempt turn_await_for(struct execution *x, const struct look *look,
			    const struct element *element)
{
	enum attempt outcome = ATTEMPT_DONE;

	/* A command is one action, however many inputs it takes. */
	if (json_get(x->entry, "action"))
		return ATTEMPT_DONE;
	failure_clear(x);
	if (!x->had_turn && (!work_is_over(x) || x->provisional))
		outcome = await_work(x, look, element);
	x->had_turn |= !x->failure;
	if (outcome == ATTEMPT_DONE && !is_watching(x->command)) {
		int waited = gate_close(x);

		outcome = waited < 0 ? ATTEMPT_FAILED : waited ? ATTEMPT_AGAIN : ATTEMPT_DONE;
	}
	if (outcome == ATTEMPT_DONE && !is_watching(x->command))
		count_for_absences(x);
	if (outcome != ATTEMPT_AGAIN || x->failure)
		return outcome;
	x->look_again_at = clock_ms();
	restart_timeout(x);
	return attempt_again(fail(x, REASON_TIMEOUT, "the action before it was still at work"));
}

int turn_finish(struct execution *x)
{
	if (x->last_action && review_checks(x, HORIZON_USUAL) < 0)
		return -1;
	return work_await_writes(x);
}
