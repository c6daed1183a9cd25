#include "run/commands/lists.h"

#include "language/check/list.h"
#include "run/ahead.h"
#include "run/failure.h"
#include "run/settling/settle.h"
#include "run/target.h"

/* Neighbours in one frame are read with one question. Returns how many that asks about. */
static int widen(cJSON *question, const struct matches *matches, int first)
{
	int count = 0;

	if (!json_is(question, "ask", "read"))
		return 1;
	json_set_string(question, "ask", "readEach");
	for (const struct element *at = matches->items + first;
	     first + count < matches->count && at->frame == matches->items[first].frame; at++) {
		json_append(question, "handles", cJSON_CreateNumber(at->handle));
		count++;
	}
	return count;
}

static enum call_end read_matches(struct execution *x, const struct look *look,
				  const struct matches *matches, const cJSON *conditions,
				  cJSON *readings)
{
	for (int done = 0; done < matches->count;) {
		cJSON *question = reading_question(conditions);
		const struct element *first = &matches->items[done];
		AUTO_JSON cJSON *reply = NULL;

		done += widen(question, matches, done);
		enum call_end end = look_ask_about(look, first, question, &reply);
		if (end != ANSWERED)
			return end;
		if (!json_get(reply, "readings"))
			cJSON_AddItemToArray(readings, json_copy(reply));
		JSON_EACH (reading, json_get(reply, "readings"))
			cJSON_AddItemToArray(readings, json_copy(reading));
	}
	JSON_EACH (reading, readings) {
		if (json_bool(reading, "password"))
			mask_add(&x->mask, json_text(reading, "text"));
	}
	return ANSWERED;
}

struct collator {
	struct look look;
	struct frame *frame;
	enum call_end end;
};

/* The browser knows how each language sorts. */
static cJSON *collate(const cJSON *texts, void *arg)
{
	struct collator *collator = arg;
	AUTO_JSON cJSON *reply = NULL;

	collator->end = look_ask(&collator->look, collator->frame,
				 json_build("{ask:'collate', texts:%j}", texts), &reply);
	return cJSON_DetachItemFromObject(reply, "steps");
}

static enum attempt fail_list(struct execution *x, const struct matches *matches,
			      const struct list_judgement *judgement, const char *wanted)
{
	const char *detail = judgement->detail;

	fail(x, judgement->whole.holding == HOLDS_AMBIGUOUS ? REASON_AMBIGUOUS : REASON_MISMATCH,
	     "wanted %s, found %s%s%s", wanted, judgement->whole.found, detail ? ", " : "",
	     detail ? detail : "");
	if (judgement->culprit >= 0)
		x->culprit = matches->items[judgement->culprit];
	return attempt_again(fail_wanting(x, wanted, judgement->whole.found));
}

enum attempt list_check(struct execution *x, struct look *look, struct matches *matches,
			bool negated)
{
	const cJSON *conditions = json_get(x->command, "conditions");
	AUTO_JSON cJSON *readings = cJSON_CreateArray();
	struct list_judgement judgement;
	struct error err = {0};
	enum attempt outcome = ATTEMPT_DONE;

	if (matches->count == 0)
		return attempt_single(x, json_get(x->command, "target"), matches);
	enum call_end end = read_matches(x, look, matches, conditions, readings);
	if (end != ANSWERED)
		return attempt_after(x, end);
	struct collator collator = {look_once(look), matches->items[0].frame, ANSWERED};
	struct list list = {readings, collate, &collator};
	if (list_judge(conditions, &list, &x->variables, &judgement, &err) < 0) {
		outcome = collator.end ? attempt_after(x, collator.end)
				       : attempt_failed(fail_with_error(x, &err));
	} else if (judgement.whole.holding != (negated ? HOLDS_NOT : HOLDS)) {
		AUTO_FREE char *wanted =
			xformat("%s%s", negated ? "not " : "", judgement.whole.expected);

		outcome = fail_list(x, matches, &judgement, wanted);
	}
	list_judgement_release(&judgement);
	return outcome;
}

static enum attempt add_up(struct execution *x, const struct look *look,
			   const struct matches *matches, char **total)
{
	AUTO_JSON cJSON *qualifiers = json_build("[%j]", x->options);
	AUTO_JSON cJSON *readings = cJSON_CreateArray();
	struct list_judgement judgement;
	struct error err = {0};
	enum attempt outcome = ATTEMPT_DONE;
	enum call_end end = read_matches(x, look, matches, qualifiers, readings);

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (list_total(x->options, readings, total, &judgement, &err) < 0)
		outcome = attempt_failed(fail_with_error(x, &err));
	else if (!*total)
		outcome = fail_list(x, matches, &judgement, "a number");
	list_judgement_release(&judgement);
	return outcome;
}

enum attempt list_capture(struct execution *x, struct look *look, char **total)
{
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};

	look->sighted = true;
	enum call_end end = look_find(look, target, &matches);
	if (end != ANSWERED)
		return attempt_after(x, end);
	enum attempt outcome = matches.count ? add_up(x, look, &matches, total)
					     : attempt_single(x, target, &matches);
	return outcome == ATTEMPT_DONE ? attempt_settled(x, look, NULL) : outcome;
}
