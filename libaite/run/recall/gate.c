#include "run/recall/gate.h"

#include <sys/param.h>

#include "language/script/grammar.h"
#include "repair/lock/effects.h"
#include "repair/lock/gate.h"
#include "run/failure.h"
#include "run/recall/hold.h"
#include "run/recall/memory.h"
#include "run/recall/repair.h"

enum {
	/* For a retry of a refused write, or for one missing write beside others that came. */
	SECOND_CHANCE_MS = 1000,
	/* A write that the script left unanswered for longer than this is not waited for. */
	SLOW_MS = 1000,
};

/* NULL when the action is not held to the lock's effects. */
static const cJSON *expected_of(const struct recall *recall)
{
	const char *inputs = recall->key.inputs ? recall->key.inputs : "";

	if (!text_equals(json_text(recall->gate, "inputs"), inputs))
		return NULL;
	return json_get(recall->gate, "effects");
}

static cJSON *normalised(const struct execution *x, const struct recall *recall,
			 const cJSON *observed)
{
	static const char *const facts[] = {"background", "polls", "unawaited"};
	AUTO_JSON cJSON *masked = journal_effect_now(&x->journal, observed);
	AUTO_FREE char *url = mask_text(&x->mask, json_text(observed, "url"));
	double answered_at = json_number(observed, "answered_at", 0);

	AUTO_FREE char *via = mask_text(&x->mask, json_text(observed, "via"));
	json_set_string(masked, "url", url);
	json_set_string(masked, "via", *via ? via : NULL);
	cJSON *effect = effect_normalise(recall->values, masked);
	for (size_t i = 0; effect && i < COUNT_OF(facts); i++) {
		if (json_bool(masked, facts[i]))
			json_set_bool(effect, facts[i], true);
	}
	if (effect && recall->closed_at && answered_at > (double)(recall->closed_at + SLOW_MS))
		json_set_bool(effect, "slow", true);
	return effect;
}

static cJSON *seen_by(const struct execution *x, const struct recall *recall)
{
	cJSON *seen = cJSON_CreateArray();

	for (const cJSON *at = recall->first_effect; at; at = at->next) {
		cJSON_AddItemToArray(seen, normalised(x, recall, at));
		if (at == recall->last_effect)
			break;
	}
	return seen;
}

/* Takes the effect, which may be NULL. */
static void add_stray(struct memory *memory, cJSON *effect)
{
	if (effect && !effects_find(memory->strays, effect))
		cJSON_AddItemToArray(memory->strays, effect);
	else
		cJSON_Delete(effect);
}

/* Gives the journal's new effects to the open gate's window, or to the strays. */
static void sort_new_effects(struct execution *x, struct recall *open)
{
	struct memory *memory = x->memory;
	const cJSON *at = memory->last_sorted ? memory->last_sorted->next
					      : json_first(json_get(x->journal.entries, "effects"));

	for (; at; at = at->next) {
		memory->last_sorted = at;
		if (json_int(at, "action", 0) != open->action) {
			add_stray(memory, normalised(x, open, at));
			continue;
		}
		open->first_effect = open->first_effect ? open->first_effect : at;
		open->last_effect = at;
	}
}

static struct gate_case case_of(const struct execution *x, const struct recall *recall,
				const cJSON *seen)
{
	bool is_stand_in = recall->repaired || json_get(recall->written, "stands_for");

	return (struct gate_case){expected_of(recall), seen, x->memory->strays,
				  is_stand_in && lock_gate_applies(recall->gate, &recall->key),
				  recall->opened};
}

static enum gate_state state_of(const struct execution *x, const struct recall *recall,
				const cJSON *seen)
{
	AUTO_JSON cJSON *breaches = hold_breaches(x, recall);
	struct gate_case gate = case_of(x, recall, seen);

	return json_first(breaches) ? GATE_STOPPED : gate_judge(&gate);
}

static void fail_as_another(struct execution *x, const struct recall *recall, const cJSON *seen)
{
	AUTO_JSON cJSON *breaches = hold_breaches(x, recall);
	bool was_stopped = json_first(breaches) != NULL;
	AUTO_FREE char *expected = effects_phrase(expected_of(recall));
	AUTO_FREE char *found = effects_phrase(was_stopped ? breaches : seen);
	AUTO_FREE char *why =
		xformat("it %s %s%s, where the original caused %s%s",
			was_stopped ? "would have caused" : "caused", found,
			was_stopped && text_equals(found, expected) ? " with other fields" : "",
			expected, was_stopped ? "; that was stopped" : "");

	if (recall->repaired) {
		repair_withdraw(x, recall->entry, why);
		if (!was_stopped && !json_first(seen))
			json_set_bool(json_get(x->failure, "proposal"), "idle", true);
	} else if (json_get(recall->written, "trial")) {
		fail(x, REASON_DRIFTED, "%s", why);
	} else {
		fail(x, REASON_DRIFTED,
		     "its label has changed, and %s (if that is meant, name the new label in the "
		     "target)",
		     why);
	}
	fail_wanting(x, expected, found);
}

static int fail_gate(struct execution *x, const struct recall *recall, enum gate_state state,
		     const cJSON *seen)
{
	AUTO_FREE char *expected = effects_phrase(expected_of(recall));
	AUTO_FREE char *found = effects_phrase(seen);
	AUTO_JSON cJSON *checked = json_copy(x->failure);

	if (state == GATE_REPAIR_DIFFERS || state == GATE_STOPPED) {
		fail_as_another(x, recall, seen);
	} else if (state == GATE_WRITE_FAILS) {
		fail(x, REASON_NO_EFFECT, "a write that used to succeed now fails: %s", found);
	} else {
		fail(x, REASON_NO_EFFECT,
		     "it used to cause %s, and no longer does (if that is meant, add effect:any)",
		     expected);
	}
	if (checked) {
		AUTO_FREE char *note =
			xformat("What followed it failed too: %s.", json_text(checked, "message"));

		json_append(x->result, "notes", cJSON_CreateString(note));
	}
	x->memory->blamed = recall;
	x->culprit = recall->element;
	return json_get(x->failure, "found") ? -1 : fail_wanting(x, expected, found);
}

static bool is_failing(enum gate_state state)
{
	return state == GATE_NO_EFFECT || state == GATE_WRITE_FAILS ||
	       state == GATE_REPAIR_DIFFERS || state == GATE_STOPPED;
}

/* Where a mock answered, the page may rightly do less. A real write must still succeed. */
static bool is_excused(const struct execution *x, const struct recall *recall,
		       enum gate_state state)
{
	return journal_was_mocked(&x->journal, recall->action) && state != GATE_STOPPED &&
	       !recall->repaired && !json_get(recall->written, "stands_for") &&
	       state != GATE_WRITE_FAILS && state != GATE_AWAITS_ANSWER;
}

/* Sets *seen. Returns -1 if Chrome is lost, else whether it had to wait. */
static int await_effects(struct execution *x, struct recall *open, int64_t deadline, cJSON **seen)
{
	int64_t second_chance = 0;
	enum call_end end = ANSWERED;

	for (int waited = 0;; waited = 1) {
		sort_new_effects(x, open);
		cJSON_Delete(*seen);
		*seen = seen_by(x, open);
		enum gate_state state = state_of(x, open, *seen);
		bool is_brief = state == GATE_WRITE_FAILS || state == GATE_PARTLY;

		if (state == GATE_PASSES || state == GATE_PASSES_EARLY || state == GATE_STOPPED ||
		    end == LATE || x->journal.unannounced || is_excused(x, open, state))
			return waited;
		if (is_brief && !second_chance)
			second_chance = clock_ms() + SECOND_CHANCE_MS;
		int64_t until = is_brief ? MIN(deadline, second_chance) : deadline;
		end = browser_pump(x->browser, until);
		if (end == LOST)
			return fail_with_call(x, end);
		/* A page that never falls silent must not hold the gate open. */
		end = clock_left(until) == 0 ? LATE : end;
	}
}

/* What the action did beyond its entry may turn up again, as no later action's doing. */
static void keep_unclaimed(struct execution *x, const struct gate_case *gate)
{
	AUTO_JSON cJSON *lesson = gate_lesson(gate);

	JSON_EACH (effect, gate->seen) {
		if (!effects_find(lesson ? lesson : gate->expected, effect))
			add_stray(x->memory, json_copy(effect));
	}
}

static int close_by(struct execution *x, int64_t deadline)
{
	struct recall *open = x->memory->open_gate;
	AUTO_JSON cJSON *seen = NULL;

	x->memory->open_gate = NULL;
	int waited = await_effects(x, open, deadline, &seen);
	if (waited < 0 || (x->journal.unannounced && fail_on_surprises(x) < 0))
		return -1;
	struct gate_case gate = case_of(x, open, seen);
	enum gate_state state = state_of(x, open, seen);
	if (is_excused(x, open, state))
		state = GATE_PASSES;
	if (is_failing(state))
		return fail_gate(x, open, state, seen);
	if (state == GATE_PARTLY || state == GATE_DOES_OTHERWISE) {
		AUTO_FREE char *expected = effects_phrase(gate.expected);
		AUTO_FREE char *found = effects_phrase(seen);
		AUTO_FREE char *note =
			xformat("it used to cause %s, and now causes %s", expected, found);

		json_set_string(open->entry, "note", note);
	}
	x->memory->effects_in_doubt |= state == GATE_PASSES_EARLY;
	open->closed_at = clock_ms();
	keep_unclaimed(x, &gate);
	return waited;
}

/* A write that was still under way when its gate closed may have been refused since. */
static int check_late_answers(struct execution *x)
{
	for (const struct recall *recall = x->memory->recalls; recall; recall = recall->next) {
		if (!recall->closed_at || !recall->first_effect || !expected_of(recall))
			continue;
		AUTO_JSON cJSON *seen = seen_by(x, recall);
		struct gate_case gate = case_of(x, recall, seen);
		if (gate_judge(&gate) == GATE_WRITE_FAILS)
			return fail_gate(x, recall, GATE_WRITE_FAILS, seen);
	}
	return 0;
}

int gate_close(struct execution *x)
{
	if (!x->memory || !x->memory->open_gate)
		return 0;
	int64_t started = clock_ms();
	int waited = close_by(x, started + x->memory->open_gate->timeout);
	/* The time was the last action's, not the running command's. */
	x->deadline += clock_ms() - started;
	return waited;
}

int gate_before_command(struct execution *x)
{
	memory_begin_command(x);
	if (memory_running(x) || command_has(x->written, TRAIT_WATCHES))
		return 0;
	return gate_close(x) < 0 ? -1 : 0;
}

void gate_after_command(struct execution *x)
{
	struct recall *recall = memory_running(x);

	if (!recall || !json_get(x->entry, "action") || json_get(x->test, "fault") ||
	    x->cleaning_up || json_is(x->options, "effect", "any") ||
	    !command_has(x->written, TRAIT_GATED))
		return;
	recall->action = json_int(x->entry, "action", 0);
	recall->acted_at = clock_ms();
	x->memory->open_gate = recall;
}

static void learn_effects(const struct execution *x, const struct recall *recall)
{
	AUTO_JSON cJSON *seen = seen_by(x, recall);
	struct gate_case gate = case_of(x, recall, seen);

	json_set(recall->learned, "effects", gate_lesson(&gate));
	if (json_first(json_get(recall->learned, "effects")))
		json_set_string(recall->learned, "inputs", recall->key.inputs);
}

int gates_finish(struct execution *x)
{
	if (!x->memory)
		return 0;
	if (gate_close(x) < 0 || check_late_answers(x) < 0)
		return -1;
	for (const struct recall *recall = x->memory->recalls; recall; recall = recall->next) {
		if (recall->learned && recall->action && !recall->repaired &&
		    !x->memory->effects_in_doubt &&
		    !journal_was_mocked(&x->journal, recall->action))
			learn_effects(x, recall);
	}
	return 0;
}

bool gates_blame(struct execution *x)
{
	struct memory *memory = x->memory;
	bool may_follow_from_it =
		reason_is(x->failure, REASON_NOT_FOUND | REASON_DRIFTED | REASON_MISMATCH |
					      REASON_DISABLED | REASON_COVERED);

	if (memory && !memory->blamed && may_follow_from_it) {
		const struct recall *open = memory->open_gate;

		if (!open || close_by(x, open->acted_at + open->timeout) >= 0)
			check_late_answers(x);
	}
	if (!memory || !memory->blamed)
		return false;
	const struct recall *cause = memory->blamed;
	x->blamed = (struct place){cause->step, cause->written, cause->entry};
	return !cause->closed_at;
}
