#include "triage/mend/proof.h"

#include "browser/writes.h"
#include "core/results/result.h"
#include "core/stream/status.h"
#include "language/lock/lock.h"
#include "language/script/grammar.h"
#include "triage/mend/apply.h"
#include "triage/verdict/moment.h"

static struct spot action_of(const cJSON *mend)
{
	const cJSON *action = json_get(mend, "action");

	return (struct spot){json_int(action, "step", 0), json_int(action, "command", 0)};
}

/* Once an action has been withheld, a run sends no more writes. */
static bool writes_before(const cJSON *result, struct spot end)
{
	struct spot at = {0};

	JSON_EACH (request, json_get(json_get(result, "evidence"), "requests")) {
		struct spot sent = spot_of_entry(request);

		if (request_writes(request) && sent.step && spot_precedes(sent, end))
			return true;
	}
	JSON_EACH (step, json_get(result, "steps")) {
		at = (struct spot){at.step + 1, 0};
		JSON_EACH (command, json_get(step, "commands")) {
			at.position++;
			if (command_has(command, TRAIT_CALLS_OUT) && spot_precedes(at, end))
				return true;
		}
	}
	return false;
}

static bool lock_knows_effects(const struct bench *bench, const cJSON *mend)
{
	const cJSON *command = mend_place(bench->test, bench->result, mend);
	struct lock_key key;

	if (!command_has(command, TRAIT_GATED))
		return true;
	lock_key_of(bench->test, command, &key);
	const cJSON *entry = lock_entry_at(bench->lock, bench->test, &key);
	bool knows = lock_gate_applies(lock_gate(entry, bench->test), &key) &&
		     !json_is(json_get(command, "options"), "effect", "any");
	lock_key_release(&key);
	return knows;
}

static const char *why_untried(const struct bench *bench, const cJSON *mend)
{
	if (json_bool(mend, "grave"))
		return "it may be another control, and only a person can tell";
	if (json_bool(mend, "check") && !json_get(mend, "action"))
		return "no run can prove a changed check";
	if (json_bool(mend, "check"))
		return writes_before(bench->result, action_of(mend)) ? bench_obstacle(bench) : NULL;
	if (!lock_knows_effects(bench, mend))
		return "no lock says what the command should cause";
	return bench_obstacle(bench);
}

/* Takes the note. */
static cJSON *with_proof(const cJSON *mend, const char *proof, char *note)
{
	AUTO_FREE char *owned = note;
	cJSON *offer = json_copy(mend);

	json_set_string(offer, "proof", proof);
	json_set_string(offer, "note", owned);
	return offer;
}

static cJSON *left_to_a_person(const cJSON *mend, const char *why)
{
	cJSON *offer = with_proof(mend, "untried",
				  xformat("Not pressed: %s. If you approve, it is tried first, and "
					  "a write that differs from the lock's is stopped.",
					  why));

	json_set_bool(offer, "unvouched", true);
	return offer;
}

/* A guess is worth a person's time only if the target is known to be behind something. */
static cJSON *judge_unpressed(const struct bench *bench, const cJSON *mend, const char *leak)
{
	const cJSON *failure = json_get(bench->result, "failure");

	return json_bool(failure, "hidden") || reason_is(failure, REASON_COVERED)
		       ? left_to_a_person(mend, leak)
		       : NULL;
}

static cJSON *judge_check(struct bench *bench, const cJSON *mend, const cJSON *trial)
{
	bool notices = json_bool(trial, "fault_injected") && !result_is_green(trial) &&
		       !spot_precedes(spot_of_failure(bench->result), spot_of_failure(trial));

	bench_note(bench, "withheld", notices ? "failed" : "passed",
		   "With the action before it withheld, `%s` %s.", json_text(mend, "now"),
		   notices ? "fails, as it should" : "does not fail, so it would prove nothing");
	return notices ? with_proof(mend, "notices",
				    xstrdup("It fails when its action is withheld."))
		       : NULL;
}

static cJSON *judge_action(struct bench *bench, const cJSON *mend, const cJSON *trial)
{
	const cJSON *failure = json_get(trial, "failure");
	const char *how = json_bool(mend, "inserts") ? "added" : "in its place";
	struct spot mended = spot_of_failure(bench->result);

	if (json_string(failure, "leak"))
		return judge_unpressed(bench, mend, json_text(failure, "leak"));
	if (result_is_green(trial)) {
		bench_note(bench, "mend", "passed", "With `%s` %s, the test passes.",
			   json_text(mend, "now"), how);
		return with_proof(mend, "passes",
				  xstrdup("Proved: the test passes with every check unchanged, and "
					  "causes what it used to."));
	}
	/* Only the message says that a write was stopped. */
	AUTO_FREE char *sentence = reason_is(failure, REASON_DRIFTED)
					   ? xstrdup(json_text(failure, "message"))
					   : failure_sentence(failure);
	bench_note(bench, "mend", "failed", "With `%s` %s, the test fails at line %d: %s.",
		   json_text(mend, "now"), how, json_int(failure, "line", 0), sentence);
	mended.position += json_bool(mend, "inserts");
	/* A click that only does no harm is no successor of the one that is gone. */
	bool is_vouched = json_bool(mend, "inserts") ||
			  json_first(json_get(spot_command(trial, mended), "effects")) ||
			  !json_bool(json_get(bench->result, "failure"), "hidden");
	if (!is_vouched || !spot_precedes(mended, spot_of_failure(trial)))
		return NULL;
	return with_proof(
		mend, "further",
		xformat("Not proved: this line then works, but the test fails at line %d.",
			json_int(failure, "line", 0)));
}

/* A guessed click is offered only on evidence. */
static int try_mend(struct bench *bench, const cJSON *mend, cJSON *offers, struct error *err)
{
	const char *why = why_untried(bench, mend);
	bool is_hidden = json_bool(json_get(bench->result, "failure"), "hidden");

	if (json_bool(mend, "unvouched") && lock_knows_effects(bench, mend)) {
		cJSON_AddItemToArray(
			offers, left_to_a_person(mend, "only a person can tell whether the new "
						       "words mean the same"));
		return 0;
	}
	if (why) {
		if (json_bool(mend, "inserts") == is_hidden || json_bool(mend, "check") ||
		    json_get(mend, "before") || json_get(bench->result, "vouched"))
			cJSON_AddItemToArray(offers, with_proof(mend, "untried",
								xformat("Not tried: %s.", why)));
		return 0;
	}
	AUTO_JSON cJSON *test = mend_try_on(bench->test, bench->result, mend, err);
	AUTO_JSON cJSON *trial = test ? bench_run(bench, test, NULL, err) : NULL;
	if (!trial)
		return -1;
	cJSON_AddItemToArray(offers, json_bool(mend, "check") ? judge_check(bench, mend, trial)
							      : judge_action(bench, mend, trial));
	return 0;
}

/* A control that opens the way to the target is not its successor as well. */
static bool is_an_opener(const cJSON *offers, const cJSON *mend)
{
	JSON_EACH (offer, offers) {
		if (json_bool(offer, "inserts") && json_same_field(offer, mend, "now"))
			return true;
	}
	return false;
}

static cJSON *without_doubles(const cJSON *offers)
{
	cJSON *kept = cJSON_CreateArray();

	JSON_EACH (offer, offers) {
		if (json_bool(offer, "inserts") || !json_bool(offer, "unvouched") ||
		    !is_an_opener(offers, offer))
			cJSON_AddItemToArray(kept, json_copy(offer));
	}
	return kept;
}

cJSON *mends_prove(struct bench *bench, const cJSON *drafts, struct error *err)
{
	AUTO_JSON cJSON *offers = cJSON_CreateArray();

	JSON_EACH (mend, drafts) {
		if (try_mend(bench, mend, offers, err) < 0)
			return NULL;
		const cJSON *last = cJSON_GetArrayItem(offers, cJSON_GetArraySize(offers) - 1);
		if (json_is(last, "proof", "passes"))
			return json_build("[%j]", last);
	}
	return without_doubles(offers);
}
