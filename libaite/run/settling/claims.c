/* Entering a check that has passed in the ledger. */
#include "browser/testimony.h"
#include "ledger/checks.h"
#include "run/failure.h"
#include "run/settling/owed.h"
#include "run/settling/survey.h"
#include "run/settling/vigils.h"
#include "run/visitors/visitor.h"

enum {
	RECHECK_MS = 50
};

cJSON *owed_question(const struct execution *x, const cJSON *command)
{
	int check = x->reviewing ? x->settling.reviewed : x->journal.ledger.claims.count;
	cJSON *question = json_build("{ask:'standing', check:%d}", check);

	JSON_EACH (condition, json_get(command, "conditions")) {
		if (json_is(condition, "op", "is") || json_get(condition, "attr") ||
		    json_get(condition, "style"))
			json_set_bool(question, "ofState", true);
		else if (text_has_word("count are", json_text(condition, "op")))
			json_set_bool(question, "counted", true);
		else if (json_is(condition, "op", "contains") && json_is(command, "verb", "verify"))
			json_set_string(question, "words", json_text(condition, "value"));
	}
	return question;
}

static const char *last_action(const struct execution *x)
{
	return json_text(cJSON_GetArrayItem(x->settling.actions, x->journal.action - 1), "source");
}

static bool is_since_action(const struct execution *x, const struct change *change)
{
	const struct ledger *ledger = &x->journal.ledger;

	return !ledger->actions.count ||
	       change->at >= ledger->actions.items[ledger->actions.count - 1].began;
}

/* The same action, done again, must bring its message again, or at least a write that succeeds. */
static bool is_used_message(const struct execution *x, const cJSON *standing,
			    const struct claim *claim)
{
	const cJSON *use = json_get(x->settling.used_messages, json_text(x->command, "source"));

	return json_bool(standing, "message") && use &&
	       (claim->redrawn || !is_since_action(x, &claim->thing)) &&
	       json_int(use, "action", 0) != x->journal.action &&
	       json_is(use, "after", last_action(x)) &&
	       !ledger_has_good_write(&x->journal.ledger, x->journal.action);
}

static void note_use(struct execution *x)
{
	if (!x->settling.used_messages)
		x->settling.used_messages = cJSON_CreateObject();
	json_set(x->settling.used_messages, json_text(x->command, "source"),
		 json_build("{action:%d, after:%s}", x->journal.action, last_action(x)));
}

static enum attempt refuse_used_message(struct execution *x, const struct element *element)
{
	fail(x, REASON_MISMATCH, "the message is still the one from before the last action");
	x->culprit = *element;
	x->look_again_at = clock_ms() + RECHECK_MS;
	return attempt_again(fail_wanting(x, "a new message", "the one already checked"));
}

static struct claim claim_of_thing(const struct execution *x, const struct element *element,
				   const cJSON *standing)
{
	double now = testimony_now();
	struct change thing = testimony_change(json_get(standing, "change"));
	struct change around = testimony_change(json_get(standing, "around"));
	struct claim claim = {
		.passed = now,
		.thing = thing,
		.change = json_bool(standing, "redrawn") ? (struct change){0} : thing,
		.element = (int64_t)(intptr_t)element->frame + ((int64_t)element->handle << 48),
		.redrawn = json_bool(standing, "redrawn"),
		.news = json_bool(standing, "news"),
		.busy = json_bool(standing, "busy"),
		.entered = json_bool(standing, "entered"),
		.field = json_bool(standing, "field") || json_is(x->command, "verb", "verifyNot"),
	};

	if (around.at > claim.change.at)
		claim.change = around;
	return claim;
}

static void keep(struct execution *x, const struct claim *claim, struct owed owed)
{
	owed.check = ledger_check_passed(&x->journal.ledger, claim);
	/* `wait` is for a state that is meant to pass. It may still read what follows another. */
	if (json_is(x->command, "verb", "wait"))
		return;
	owed.place = place_now(x);
	owed.command = json_copy(x->command);
	owed.visitor = x->visitor;
	owed.tab = visitor_tab(x);
	*LIST_ADD(x->settling.owed) = owed;
}

static enum attempt note_thing(struct execution *x, const struct look *look, struct passing passing)
{
	struct look once = look_once(look);
	AUTO_JSON cJSON *standing = NULL;
	enum call_end end =
		look_ask_about(&once, passing.element, owed_question(x, x->command), &standing);

	/* Of a thing that has gone by now, nobody knows whether it was meant to pass. */
	if (end == GONE && json_is(x->command, "verb", "wait"))
		return ATTEMPT_DONE;
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (x->reviewing)
		return ATTEMPT_DONE;
	struct claim claim = claim_of_thing(x, passing.element, standing);
	if (json_is(x->command, "verb", "verify") && is_used_message(x, standing, &claim))
		return refuse_used_message(x, passing.element);
	note_use(x);
	keep(x, &claim, (struct owed){.again = passing.again, .element = *passing.element});
	return ATTEMPT_DONE;
}

static void note_absence(struct execution *x, struct passing passing)
{
	struct claim claim = {.passed = testimony_now()};
	int key = vigil_pass(x, &claim.change);

	keep(x, &claim, (struct owed){.again = passing.again, .vigil = key});
}

/* An address or a title that the action brought may pass; any other must hold again. */
static void note_subject(struct execution *x, struct passing passing)
{
	double now = testimony_now();
	struct claim claim = {.passed = now};
	const char *kind = json_text(json_get(x->command, "subject"), "kind");
	bool negated = json_is(x->command, "verb", "verifyNot");
	bool is_of_page = json_get(x->command, "target") || text_has_word("url title", kind);
	bool is_fresh = !negated && !json_get(x->command, "target") &&
			(passing.waited || journal_has_navigated(&x->journal));

	if (!is_of_page && !(negated && text_has_word("sent download dialog cookie storage", kind)))
		return;
	claim.change = is_fresh ? change_at(now, ROOT_INPUT) : claim.change;
	keep(x, &claim,
	     (struct owed){.again = passing.again, .is_restated = !is_fresh && x->journal.action});
}

enum attempt owed_note(struct execution *x, const struct look *look, struct passing passing)
{
	if (passing.element && !json_bool(x->options, "gone"))
		return note_thing(x, look, passing);
	if (x->reviewing || json_is(x->command, "verb", "wait"))
		return ATTEMPT_DONE;
	if (vigil_suits(x->command))
		note_absence(x, passing);
	else
		note_subject(x, passing);
	return ATTEMPT_DONE;
}
