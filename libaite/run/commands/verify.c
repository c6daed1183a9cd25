/* verify, verifyNot and wait. */
#include <sys/param.h>

#include "language/check/condition.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/looks.h"
#include "run/review.h"
#include "run/subject.h"
#include "run/target.h"
#include "run/turn.h"

struct check {
	bool negated;
	const cJSON *conditions;
	struct sighting sighting;
	bool waited;         /* it did not hold at first */
	struct element seen; /* with no frame, until a target has a match */
};

static enum attempt fail_mismatch(struct execution *x, bool negated, const char *expected,
				  const char *found)
{
	AUTO_FREE char *wanted = xformat("%s%s", negated ? "not " : "", expected);

	fail(x, REASON_MISMATCH, "wanted %s, found %s", wanted, found);
	return attempt_again(fail_wanting(x, wanted, found));
}

/* That something is not so can be believed only of a settled page. */
static enum attempt believe_absence(struct execution *x, struct look *look)
{
	int64_t again_at = x->look_again_at;

	if (json_is(json_get(x->command, "subject"), "kind", "var"))
		return ATTEMPT_DONE;
	enum attempt outcome = attempt_settled(x, look, NULL);
	x->look_again_at = MIN(x->look_again_at, again_at);
	return outcome;
}

static enum attempt judge_reading(struct execution *x, struct look *look, const struct check *check,
				  const cJSON *reading)
{
	struct judgement judgement = {0};
	struct error err = {0};
	enum attempt outcome = ATTEMPT_DONE;

	if (json_bool(reading, "password"))
		mask_add(&x->mask, json_text(reading, "text"));
	if (conditions_judge(check->conditions, reading, &x->variables, &judgement, &err) < 0)
		return attempt_failed(fail_with_error(x, &err));
	if (judgement.holding != (check->negated ? HOLDS_NOT : HOLDS))
		outcome = fail_mismatch(x, check->negated, judgement.expected, judgement.found);
	else if (check->negated)
		outcome = believe_absence(x, look);
	if (judgement.holding == HOLDS_AMBIGUOUS)
		reason_set(x->failure, REASON_AMBIGUOUS);
	judgement_release(&judgement);
	return outcome;
}

static enum attempt attempt_subject(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	const struct sighting *seen = &check->sighting;
	enum attempt outcome = subject_read(x, look, &check->sighting);
	bool has_conditions = json_first(check->conditions) != NULL;

	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (seen->matches && has_conditions)
		return judge_reading(x, look, check, seen->reading);
	if (seen->matches)
		return check->negated ? fail_mismatch(x, true, seen->expected, seen->found)
				      : ATTEMPT_DONE;
	if (check->negated && !has_conditions)
		return believe_absence(x, look);
	fail_mismatch(x, false, seen->expected, seen->found ? seen->found : "nothing");
	if (!seen->found)
		reason_set(x->failure, REASON_NOT_FOUND);
	return ATTEMPT_AGAIN;
}

static enum attempt judge_element(struct execution *x, struct look *look, const struct check *check,
				  const struct element *element)
{
	cJSON *question = json_build("{ask:'read'}");
	AUTO_JSON cJSON *reading = NULL;

	JSON_EACH (condition, check->conditions) {
		if (json_string(condition, "attr"))
			json_append(question, "attrs", json_copy(json_get(condition, "attr")));
		if (json_is(condition, "op", "is"))
			json_set_bool(question, "states", true);
	}
	enum call_end end = look_ask_about(look, element, question, &reading);
	enum attempt outcome = end ? attempt_after(x, end) : judge_reading(x, look, check, reading);
	if (outcome != ATTEMPT_DONE)
		x->culprit = *element;
	return outcome;
}

/* What the action brought up cannot be outwaited. What was there before it may go. */
static enum attempt refuse_presence(struct execution *x, int count)
{
	int before = turn_matches_before(x);

	if (before < 0 || count <= before || json_is(x->command, "verb", "wait"))
		return ATTEMPT_AGAIN;
	AUTO_FREE char *message = xformat(
		"%s, which came after the last action (to wait until it goes, use wait gone)",
		json_text(x->failure, "message"));
	json_set_string(x->failure, "message", message);
	return ATTEMPT_FAILED;
}

static enum attempt judge_count(struct execution *x, struct look *look, const struct check *check,
				const char *written, struct matches *matches)
{
	char *end = NULL;
	long wanted = strtol(written, &end, 10);
	struct error err = {0};

	if (!*written || *end || wanted < 0) {
		error_set(&err, EXIT_INVALID, "count: needs a whole number, not '%s'", written);
		return attempt_failed(fail_with_error(x, &err));
	}
	if (!matches->in_scope)
		return attempt_single(x, json_get(x->command, "target"), matches);
	if ((matches->count == wanted) == check->negated) {
		AUTO_FREE char *expected = xformat("%ld match%s", wanted, wanted == 1 ? "" : "es");
		AUTO_FREE char *found = xformat("%d", matches->count);

		fail_mismatch(x, check->negated, expected, found);
		x->rivals = *matches;
		*matches = (struct matches){0};
		return wanted == 0 && !check->negated ? refuse_presence(x, x->rivals.count)
						      : ATTEMPT_AGAIN;
	}
	return check->negated || wanted == 0 || matches->partial ? believe_absence(x, look)
								 : ATTEMPT_DONE;
}

static enum attempt judge_absence(struct execution *x, struct look *look, struct matches *matches)
{
	const cJSON *target = json_get(x->command, "target");

	if (!matches->in_scope)
		return attempt_single(x, target, matches);
	if (matches->count == 0)
		return believe_absence(x, look);
	AUTO_FREE char *expected = xformat("no %s", json_text(target, "source"));
	AUTO_FREE char *found = xformat("%d", matches->count);
	fail_mismatch(x, false, expected, matches->count == 1 ? "one" : found);
	x->culprit = matches->items[0];
	return refuse_presence(x, matches->count);
}

static bool counts(const cJSON *conditions)
{
	JSON_EACH (condition, conditions) {
		if (json_is(condition, "op", "count"))
			return true;
	}
	return false;
}

static enum attempt attempt_target(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};
	enum attempt outcome = ATTEMPT_DONE;
	bool reads = false;

	look->sighted = true;
	look->one = json_first(check->conditions) && !counts(check->conditions);
	enum call_end end = look_find(look, target, &matches);
	if (end != ANSWERED)
		return attempt_after(x, end);
	check->seen = matches.count ? matches.items[matches.count - 1] : (struct element){0};
	if (!json_first(check->conditions) && check->negated)
		return judge_absence(x, look, &matches);
	if (!json_first(check->conditions))
		return matches.count ? ATTEMPT_DONE : attempt_single(x, target, &matches);
	JSON_EACH (condition, check->conditions) {
		if (!json_is(condition, "op", "count"))
			reads = true;
		else if (outcome == ATTEMPT_DONE)
			outcome = judge_count(x, look, check, json_text(condition, "value"),
					      &matches);
	}
	if (outcome == ATTEMPT_DONE && reads)
		outcome = attempt_single(x, target, &matches);
	if (outcome == ATTEMPT_DONE && reads)
		outcome = judge_element(x, look, check, &matches.items[0]);
	return outcome;
}

static bool is_of_page(const struct execution *x)
{
	return json_get(x->command, "target") ||
	       text_has_word("url title", json_text(json_get(x->command, "subject"), "kind"));
}

static enum attempt attempt_check(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	enum attempt outcome = json_get(x->command, "target") ? attempt_target(x, look, check)
							      : attempt_subject(x, look, check);

	if (outcome != ATTEMPT_DONE) {
		check->waited |= !reason_is(x->failure, REASON_TIMEOUT);
		return outcome;
	}
	subject_use(x, &check->sighting);
	if (!check->negated && json_is(x->command, "verb", "verify") && is_of_page(x) &&
	    (check->seen.frame || !json_get(x->command, "target")))
		return review_note(x, look, check->seen.frame ? &check->seen : NULL, check->waited);
	if (check->waited && !x->reviewing && is_of_page(x))
		review_forget(x);
	return ATTEMPT_DONE;
}

static int check_until_it_holds(struct execution *x, bool negated)
{
	struct check check = {.negated = negated, .conditions = json_get(x->command, "conditions")};
	const char *kind = json_text(json_get(x->command, "subject"), "kind");

	/* What is stored has no passing states, and must not be read before the action has run. */
	if (text_has_word("cookie file json sql", kind) && review_checks(x, HORIZON_USUAL) < 0)
		return -1;
	int outcome = wait_until(x, attempt_check, &check);
	sighting_release(&check.sighting);
	return outcome;
}

int command_verify(struct execution *x)
{
	bool negated = json_is(x->command, "verb", "verifyNot");

	if (json_is(json_get(x->command, "subject"), "kind", "looks"))
		return looks_verify(x, negated);
	return check_until_it_holds(x, negated);
}

int command_wait(struct execution *x)
{
	if (json_is(json_get(x->command, "subject"), "kind", "idle"))
		return wait_until(x, attempt_settled, NULL);
	return check_until_it_holds(x, json_bool(x->options, "gone"));
}
