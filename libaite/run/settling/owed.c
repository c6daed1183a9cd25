#include "run/settling/owed.h"

#include "browser/testimony.h"
#include "core/base/url.h"
#include "ledger/checks.h"
#include "run/failure.h"
#include "run/settling/survey.h"
#include "run/settling/vigils.h"
#include "run/visitors/visitor.h"

/* The failure is the check's, and names the action whose work felled it. */
static int blame(struct execution *x, const struct owed *owed, const char *how, int action)
{
	cJSON *cause = json_build("{fell:%s}", how);

	json_merge(cause, cJSON_GetArrayItem(x->settling.actions, action - 1));
	json_set(x->failure, "cause", cause);
	x->blamed = owed->place;
	return -1;
}

static char *action_in_words(const struct execution *x, int action)
{
	const cJSON *command = cJSON_GetArrayItem(x->settling.actions, action - 1);

	return command ? xformat("line %d", json_int(command, "line", 0))
		       : xstrdup("the page's load");
}

/* For a write that may be no more than a counter. */
static char *way_round(const struct write *write)
{
	const char *path = url_after_origin(strchr(write->words, ' ') + 1);

	if (write->looked || write->local)
		return xstrdup("check what the page says next, or add effect:any to the action");
	return xformat("add effect:any to the action, or pass --ignore-write '%.*s'",
		       (int)strcspn(path, "?'"), path);
}

static int fail_refused(struct execution *x, const struct owed *owed, const struct write *write)
{
	AUTO_FREE char *found = xformat("%s: %s", write->words, write->refusal);
	AUTO_FREE char *advice = way_round(write);

	fail(x, REASON_MISMATCH,
	     "it held at first, but the write behind it then failed: %s (if that is meant, %s)",
	     found, advice);
	fail_wanting(x, "a write that succeeds", found);
	blame(x, owed, "refused", ledger_action_of(&x->journal.ledger, write));
	json_set_string(json_get(x->failure, "cause"), "write", write->words);
	return -1;
}

static int fail_breached(struct execution *x, const struct owed *owed, const cJSON *coming,
			 double passed)
{
	struct change change = testimony_change(coming);
	int action = ledger_blame(&x->journal.ledger, passed, &change);
	AUTO_FREE char *by = action_in_words(x, action);
	AUTO_FREE char *expected =
		xformat("no %s", json_text(json_get(owed->command, "target"), "source"));

	fail(x, REASON_MISMATCH, "wanted %s; it held at first, but the work of %s then brought %s",
	     expected, by, json_text(coming, "words"));
	fail_wanting(x, expected, json_text(coming, "words"));
	return blame(x, owed, "came", action);
}

/* For the while, the check is the running command again, in its own tab. */
static int check_again(struct execution *x, const struct owed *owed, bool waits)
{
	struct execution was = *x;
	struct tab *tab = owed->visitor->tab;
	int64_t began = clock_ms();

	x->command = owed->command;
	x->written = owed->place.written;
	x->options = json_get(x->command, "options");
	x->deadline = began + (waits ? command_timeout(x) : 0);
	x->reviewing = true;
	x->settling.reviewed = owed->check;
	x->visitor = owed->visitor;
	x->browser = owed->visitor->browser;
	x->visitor->tab = owed->tab;
	int outcome = owed->again(x);
	owed->visitor->tab = tab;
	x->visitor = was.visitor;
	x->browser = was.browser;
	x->reviewing = false;
	x->command = was.command;
	x->written = was.written;
	x->options = was.options;
	x->deadline = was.deadline + clock_ms() - began;
	return outcome;
}

static bool is_untrue(const struct execution *x)
{
	return reason_is(x->failure, REASON_NOT_FOUND | REASON_MISMATCH);
}

static int must_hold(struct execution *x, const struct owed *owed, enum ruling ruling, int action)
{
	if (check_again(x, owed, true) == 0)
		return 0;
	x->blamed = owed->place;
	if (!is_untrue(x))
		return -1;
	AUTO_FREE char *by = action_in_words(x, action);
	AUTO_FREE char *message =
		xformat("%s; it held only until %s%s%s (for a passing state, use wait)",
			json_text(x->failure, "message"),
			ruling == RULING_OLDER ? "" : "the answer to a write of ", by,
			ruling == RULING_OLDER ? " had done its work" : " replaced it");
	json_set_string(x->failure, "message", message);
	return blame(x, owed, ruling == RULING_OLDER ? "changed" : "replaced", action);
}

/* False if nothing has touched it. `is_sure` says that it is not as it was. */
static bool find_fate(const cJSON *undone, const struct owed *owed, struct fate *fate,
		      bool *is_sure)
{
	const struct frame *frame = owed->element.frame;
	double now = testimony_now();

	*fate = (struct fate){.by = change_at(now, ROOT_INPUT)};
	*is_sure = frame->gone || !text_equals(frame->agent, owed->element.world);
	if (*is_sure)
		return true;
	JSON_EACH (told, undone) {
		if (json_int(told, "check", -1) != owed->check)
			continue;
		if (json_get(told, "change"))
			fate->by = testimony_change(json_get(told, "change"));
		fate->replaced = json_bool(told, "replaced");
		fate->as_it_was = json_bool(told, "asItWas");
		*is_sure = json_get(told, "replaced") != NULL;
		return true;
	}
	return false;
}

/* It matters only to a check that a refusal would then fell. */
static void find_whether_withdrawn(struct execution *x, struct owed *owed)
{
	const struct ledger *ledger = &x->journal.ledger;

	if (ledger_refusal(ledger, owed->check, true) == ledger_refusal(ledger, owed->check, false))
		return;
	owed->withdrawn = check_again(x, owed, false) < 0 && is_untrue(x);
	failure_clear(x);
}

static int review_thing(struct execution *x, struct owed *owed, const cJSON *undone)
{
	const struct ledger *ledger = &x->journal.ledger;
	double passed = ledger->claims.items[owed->check].passed;
	struct fate fate;
	bool is_sure = false;

	if (!find_fate(undone, owed, &fate, &is_sure))
		return 0;
	int undoer = ledger_blame(ledger, passed, &fate.by);
	enum ruling ruling = ledger_ruling(ledger, owed->check, &fate);
	if (undoer != NO_ACTION)
		find_whether_withdrawn(x, owed);
	/* A refusal says more than its consequence does. */
	if (ruling != RULING_STANDS && !ledger_refusal(ledger, owed->check, owed->withdrawn))
		return must_hold(x, owed, ruling, undoer);
	if (is_sure && ruling == RULING_STANDS)
		owed->element = (struct element){0};
	return 0;
}

static int review(struct execution *x, struct owed *owed, const cJSON *undone)
{
	const struct ledger *ledger = &x->journal.ledger;
	const struct claim *claim = &ledger->claims.items[owed->check];
	const cJSON *coming = owed->vigil ? vigil_breach(x, owed->vigil, claim->passed) : NULL;
	int outcome = 0;

	if (owed->element.frame && !owed->tab->gone)
		outcome = review_thing(x, owed, undone);
	else if (owed->is_restated && !owed->tab->gone && claim->action == x->journal.action)
		outcome = must_hold(x, owed, RULING_OLDER, claim->action);
	const struct write *write = outcome == 0 && owed->is_over
					    ? ledger_refusal(ledger, owed->check, owed->withdrawn)
					    : NULL;
	if (write)
		return fail_refused(x, owed, write);
	return outcome == 0 && coming ? fail_breached(x, owed, coming, claim->passed) : outcome;
}

static void close_owed(struct execution *x, struct owed *owed)
{
	vigil_end(x, owed->vigil);
	json_free_indirect(&owed->command);
}

static int learn_fates(struct execution *x)
{
	struct settling *state = &x->settling;
	bool is_watching = false;

	LIST_EACH (owed, state->owed)
		is_watching |= owed->element.frame != NULL;
	if (!is_watching || state->survey.has_fates)
		return 0;
	struct look look = look_begin(x->browser, visitor_tab(x), clock_ms() + x->timeout);
	state->wanted_fates = FATES_YES;
	enum call_end end = look.tab ? survey_take(x, &look) : ANSWERED;
	return end == ANSWERED ? 0 : fail_with_call(x, end);
}

int owed_review(struct execution *x, bool last)
{
	if (learn_fates(x) < 0)
		return -1;
	struct settling *state = &x->settling;
	struct asking asking = survey_asking(x, MOMENT_LEAVING);
	const struct ledger *ledger = &x->journal.ledger;
	/* A check that is made again takes a survey of its own. */
	AUTO_JSON cJSON *undone = json_copy(state->survey.undone);
	int outcome = 0;
	int kept = 0;

	for (int i = 0; i < state->owed.count; i++) {
		struct owed *owed = &state->owed.items[i];
		int action = ledger->claims.items[owed->check].action;

		owed->is_over = last || !ledger_is_at_work(ledger, &asking, action);
	}
	for (int i = 0; i < state->owed.count && outcome == 0; i++)
		outcome = review(x, &state->owed.items[i], undone);
	for (int i = 0; i < state->owed.count; i++) {
		if (state->owed.items[i].is_over)
			close_owed(x, &state->owed.items[i]);
		else
			state->owed.items[kept++] = state->owed.items[i];
	}
	state->owed.count = kept;
	return outcome;
}

int owed_answers(struct execution *x)
{
	const struct write *write = ledger_unanswered(&x->journal.ledger);

	if (!write)
		return 0;
	AUTO_FREE char *advice = way_round(write);
	fail(x, REASON_TIMEOUT, "%s was never answered (if that is meant, %s)", write->words,
	     advice);
	return fail_wanting(x, "an answer", "none");
}

void owed_forget(struct execution *x)
{
	while (x->settling.owed.count)
		close_owed(x, &x->settling.owed.items[--x->settling.owed.count]);
}
