#include "run/settling/vigils.h"

#include "browser/testimony.h"
#include "language/script/grammar.h"
#include "ledger/checks.h"
#include "ledger/origins.h"
#include "run/failure.h"
#include "run/settling/survey.h"
#include "run/visitors/visitor.h"

bool vigil_suits(const cJSON *command)
{
	const cJSON *target = json_get(command, "target");
	const cJSON *condition = json_first(json_get(command, "conditions"));

	if (!target || json_get(target, "index"))
		return false;
	if (json_is(command, "verb", "verifyNot"))
		return !condition;
	return json_is(command, "verb", "verify") && json_is(condition, "op", "count") &&
	       text_has_word("0 <1 <=0", json_text(condition, "value"));
}

static void drop(struct settling *state, int place)
{
	cJSON_Delete(state->vigils.items[place].target);
	state->vigils.items[place] = state->vigils.items[--state->vigils.count];
}

void vigil_end(struct execution *x, int key)
{
	for (int i = x->settling.vigils.count - 1; i >= 0; i--) {
		if (x->settling.vigils.items[i].key == key)
			drop(&x->settling, i);
	}
}

/* Takes the target. */
static struct vigil *add(struct execution *x, const cJSON *written, cJSON *target)
{
	struct vigil *vigil = LIST_ADD(x->settling.vigils);

	*vigil = (struct vigil){.key = ++x->settling.last_vigil,
				.written = written,
				.tab = visitor_tab(x),
				.target = target,
				.before = -1};
	return vigil;
}

/* What the script itself awaits or sees, it expects to come and go. */
static void consider(struct execution *x, const cJSON *command, cJSON *expected)
{
	const cJSON *written = json_get(command, "target");
	struct error unset;

	if (!written || json_get(expected, json_text(written, "source")))
		return;
	if (!vigil_suits(command)) {
		json_set_bool(expected, json_text(written, "source"), true);
		return;
	}
	cJSON *target = variables_expand_tree(&x->variables, written, &unset);
	if (target)
		add(x, command, target);
}

static void add_coming_checks(struct execution *x)
{
	const cJSON *step = cJSON_GetArrayItem(json_get(x->test, "steps"), x->step - 1);
	const cJSON *command = x->written->next;
	AUTO_JSON cJSON *expected = cJSON_CreateObject();

	while (step && (!command || command_has(command, TRAIT_WATCHES))) {
		if (json_is(command, "verb", "switchTab"))
			return;
		if (command)
			consider(x, command, expected);
		else
			step = step->next;
		command = command ? command->next : json_first(json_get(step, "commands"));
	}
}

void vigils_begin(struct execution *x)
{
	struct settling *state = &x->settling;
	struct look look = look_begin(x->browser, visitor_tab(x), x->deadline);

	for (int i = state->vigils.count - 1; i >= 0; i--) {
		if (!state->vigils.items[i].passed)
			drop(state, i);
	}
	int first = state->vigils.count;
	if (look.tab)
		add_coming_checks(x);
	if (first == state->vigils.count || survey_take(x, &look) != ANSWERED)
		return;
	for (struct vigil *at = state->vigils.items + first;
	     at < state->vigils.items + state->vigils.count; at++) {
		AUTO_FREE char *key = xformat("%d", at->key);

		at->before = json_int(state->survey.counts, key, 0);
	}
}

static struct vigil *vigil_of_running(struct execution *x)
{
	for (int i = 0; i < x->settling.vigils.count; i++) {
		struct vigil *vigil = &x->settling.vigils.items[i];

		if (vigil->written == x->written && !vigil->passed && vigil->tab == visitor_tab(x))
			return vigil;
	}
	return NULL;
}

static bool came_during_input(const struct ledger *ledger, const struct change *came)
{
	int action = action_at(ledger, came->at);

	return action > 0 && came->at <= ledger->actions.items[action - 1].ended &&
	       !came->cause.asked;
}

/* A list that `select` opens and shuts, or a complaint about half a word, is no outcome. */
static bool went_by_later_input(const struct execution *x, int key, const struct change *came)
{
	const struct ledger *ledger = &x->journal.ledger;

	JSON_EACH (going,
		   came_during_input(ledger, came) ? json_get(x->journal.entries, "went") : NULL) {
		struct change went = testimony_change(going);

		if (json_int(going, "key", 0) == key && went.cause.root == ROOT_INPUT &&
		    went.cause.at > came->at &&
		    action_at(ledger, went.cause.at) == action_at(ledger, came->at))
			return true;
	}
	return false;
}

const cJSON *vigil_breach(const struct execution *x, int key, double since)
{
	JSON_EACH (coming, json_get(x->journal.entries, "came")) {
		struct change change = testimony_change(coming);

		if (json_int(coming, "key", 0) == key &&
		    ledger_blame(&x->journal.ledger, since, &change) != NO_ACTION &&
		    !went_by_later_input(x, key, &change))
			return coming;
	}
	return NULL;
}

enum attempt vigil_attempt(struct execution *x, const struct look *look, enum attempt outcome)
{
	const struct vigil *vigil = x->reviewing ? NULL : vigil_of_running(x);

	if (!vigil || outcome == ATTEMPT_FAILED)
		return outcome;
	if (x->settling.survey.look != look->serial)
		survey_take(x, look);
	const cJSON *coming = vigil_breach(x, vigil->key, testimony_now());
	struct change came = testimony_change(coming);
	bool may_be_going =
		outcome == ATTEMPT_AGAIN && came_during_input(&x->journal.ledger, &came);
	if (!coming || may_be_going)
		return outcome;
	AUTO_FREE char *expected = xformat("no %s", json_text(vigil->target, "source"));
	AUTO_FREE char *shown =
		xformat("wanted %s, found %s", expected, json_text(coming, "words"));
	if (!reason_is(x->failure, REASON_MISMATCH)) {
		fail(x, REASON_MISMATCH, "%s", shown);
		fail_wanting(x, expected, json_text(coming, "words"));
	}
	AUTO_FREE char *message = xformat(
		"%s, which came after the last action (to wait until it goes, use wait gone)",
		json_text(x->failure, "message"));
	json_set_string(x->failure, "message", message);
	return ATTEMPT_FAILED;
}

int vigil_pass(struct execution *x, struct change *went)
{
	struct vigil *vigil = vigil_of_running(x);

	if (!vigil)
		vigil = add(x, x->written, json_copy(json_get(x->command, "target")));
	vigil->passed = true;
	vigil->before = 0;
	JSON_EACH (going, json_get(x->journal.entries, "went")) {
		if (json_int(going, "key", 0) == vigil->key)
			*went = testimony_change(going);
	}
	return vigil->key;
}
