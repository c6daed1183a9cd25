#include "run/settling/turn.h"

#include <sys/param.h>

#include "browser/testimony.h"
#include "core/base/text_set.h"
#include "language/script/background.h"
#include "language/script/grammar.h"
#include "ledger/origins.h"
#include "run/failure.h"
#include "run/recall/gate.h"
#include "run/settling/account.h"
#include "run/settling/owed.h"
#include "run/settling/settle.h"
#include "run/settling/survey.h"
#include "run/settling/vigils.h"

int turns_begin(struct execution *x)
{
	struct error err = {0};

	turns_release(x);
	x->journal.ledger.excused = 0;
	x->journal.ledger.far = (double)settings_number(x->settings, SETTING_HORIZON);
	x->journal.ledger.follows_workers = x->browser->can->ask_worker != NULL;
	if (!x->stage->lingering)
		x->stage->lingering = cJSON_CreateObject();
	x->journal.lingering = x->stage->lingering;
	x->settling.actions = cJSON_CreateArray();
	x->settling.background =
		background_gather(settings_get(x->settings, SETTING_BACKGROUND), x->test, &err);
	x->journal.background = json_get(x->settling.background, "addresses");
	return x->settling.background ? 0 : fail_with_error(x, &err);
}

void turns_forget(struct execution *x)
{
	owed_forget(x);
	while (x->settling.vigils.count)
		vigil_end(x, x->settling.vigils.items[0].key);
	ledger_excuse(&x->journal.ledger);
}

void turns_release(struct execution *x)
{
	struct settling *state = &x->settling;

	turns_forget(x);
	survey_release(&state->survey);
	text_set_release(&state->overdue);
	cJSON_Delete(state->background);
	cJSON_Delete(state->actions);
	cJSON_Delete(state->used_messages);
	free(state->owed.items);
	free(state->vigils.items);
	free(state->waiting_for);
	*state = (struct settling){.clock_offset = state->clock_offset,
				   .jumped = state->jumped,
				   .moved_time = state->moved_time,
				   .last_vigil = state->last_vigil};
	x->journal.background = NULL;
}

static bool is_watching(const cJSON *command)
{
	return command_has(command, TRAIT_WATCHES);
}

/* A check that follows may yet read what took another's place, so a watcher reviews nothing. */
static int await_and_review(struct execution *x, enum moment moment, const struct change *target)
{
	if (settle(x, moment, target) < 0)
		return -1;
	return is_watching(x->command) || json_bool(x->options, "now") ? 0 : owed_review(x, false);
}

static enum moment moment_of(const cJSON *command)
{
	if (command_has(command, TRAIT_LEAVES))
		return MOMENT_LEAVING;
	return command_has(command, TRAIT_CALLS_OUT) ? MOMENT_ABSENCE : MOMENT_ACTION;
}

/* Keys go to the focus, which is their target. */
static bool awaits_target(const cJSON *command)
{
	return json_get(command, "target") ||
	       (command_has(command, TRAIT_LOCKED) && !is_watching(command));
}

int turn_begin(struct execution *x)
{
	struct settling *state = &x->settling;

	state->had_turn = false;
	state->calm_look = -1;
	state->give_up_at = 0;
	state->charged = 0;
	if (x->step == 0 || awaits_target(x->command) ||
	    (is_watching(x->command) && !command_has(x->command, TRAIT_LOCKED)))
		return 0;
	if (await_and_review(x, moment_of(x->command), NULL) < 0)
		return -1;
	if (command_has(x->command, TRAIT_CALLS_OUT))
		ledger_script_wrote(&x->journal.ledger, testimony_now());
	if (!is_watching(x->command))
		vigils_begin(x);
	return 0;
}

void turn_end(struct execution *x)
{
	account_waiting_for(x, NULL);
	if (x->browser)
		x->browser->wakes_on_traffic = false;
}

int turn_await_outcome(struct execution *x)
{
	return x->reviewing ? 0 : settle(x, MOMENT_ACTION, NULL);
}

void turn_act(struct execution *x)
{
	journal_begin_action(&x->journal, x->cleaning_up || json_is(x->options, "effect", "any"));
	cJSON_AddItemToArray(x->settling.actions,
			     json_build("{line:%d, source:%s}", json_int(x->written, "line", 0),
					json_text(x->written, "source")));
}

/* The time so far was the last action's. */
static void restart_timeout(struct execution *x)
{
	x->deadline = MAX(x->deadline, clock_ms() + x->timeout);
}

/* A control that the work put up to stop it is of no use once that is over. */
static bool interrupts(const struct execution *x, const cJSON *arrival, const struct change *change)
{
	return json_bool(arrival, "interrupts") &&
	       origin_of(&x->journal.ledger, &change->cause).action == x->journal.action;
}

static enum attempt await_work(struct execution *x, const struct look *look,
			       const struct element *element)
{
	struct look once = look_once(look);
	int exchanges = x->browser->exchanges;
	AUTO_JSON cJSON *arrival = NULL;
	enum call_end end = look_ask_about(&once, element, json_build("{ask:'arrival'}"), &arrival);

	if (end != ANSWERED)
		return attempt_after(x, end);
	struct change change = testimony_change(json_get(arrival, "change"));
	if (interrupts(x, arrival, &change))
		return ATTEMPT_DONE;
	if (await_and_review(x, MOMENT_ACTION, &change) < 0)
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
	if (!x->settling.had_turn)
		outcome = await_work(x, look, element);
	x->settling.had_turn |= !x->failure;
	if (outcome == ATTEMPT_DONE && !is_watching(x->command)) {
		int waited = gate_close(x);

		outcome = waited < 0 ? ATTEMPT_FAILED : waited ? ATTEMPT_AGAIN : ATTEMPT_DONE;
	}
	if (outcome == ATTEMPT_DONE && !is_watching(x->command))
		vigils_begin(x);
	if (outcome != ATTEMPT_AGAIN || x->failure)
		return outcome;
	x->look_again_at = clock_ms();
	restart_timeout(x);
	return attempt_again(fail(x, REASON_TIMEOUT, "the action before it was still at work"));
}

int turn_rest(struct execution *x)
{
	int outcome = settle(x, MOMENT_ACTION, NULL);

	turn_end(x);
	return outcome < 0 ? -1 : owed_review(x, false);
}

int turn_finish(struct execution *x)
{
	const cJSON *options = x->options;

	/* The last command's now:true was for that command. */
	x->options = NULL;
	int outcome = settle(x, MOMENT_LEAVING, NULL);
	x->options = options;
	turn_end(x);
	if (outcome == 0)
		outcome = owed_answers(x);
	return outcome < 0 ? -1 : owed_review(x, true);
}
