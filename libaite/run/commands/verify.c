/* verify, verifyNot and wait. */
#include <sys/param.h>

#include "language/check/list.h"
#include "language/script/count.h"
#include "run/ahead.h"
#include "run/commands.h"
#include "run/commands/lists.h"
#include "run/failure.h"
#include "run/looks.h"
#include "run/settling/owed.h"
#include "run/settling/settle.h"
#include "run/settling/turn.h"
#include "run/settling/vigils.h"
#include "run/subject.h"
#include "run/target.h"

enum {
	POLL_MS = 50,
	FURTHER_LISTED = 10, /* matches beyond those of `are:` that a failure quotes */
};

struct check {
	bool negated;
	const cJSON *conditions;
	struct sighting sighting;
	bool waited;         /* it did not hold at first */
	struct element seen; /* with no frame, until a target has a match */
	cJSON *misread;      /* the latest failure that quoted what the target said */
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

static int read_bound(struct execution *x, const char *written, struct bound *bound)
{
	struct error err = {0};

	if (bound_parse(written, bound))
		return 0;
	error_set(&err, EXIT_INVALID, "count: needs a whole number or a bound, not '%s'", written);
	return fail_with_error(x, &err);
}

/* Whether the count is within every `count:`, or -1. `all` gets what they ask together. */
static int is_within_bounds(struct execution *x, const cJSON *conditions, int count,
			    struct bound *all)
{
	*all = (struct bound){0, BOUND_NONE};
	JSON_EACH (condition, conditions) {
		struct bound bound = *all;

		if (json_is(condition, "op", "count") &&
		    read_bound(x, json_text(condition, "value"), &bound) < 0)
			return -1;
		*all = (struct bound){MAX(all->least, bound.least), MIN(all->most, bound.most)};
	}
	return count >= all->least && count <= all->most;
}

static void fail_count(struct execution *x, bool negated, struct bound bound, const char *noun,
		       int count)
{
	AUTO_BUF struct buf expected = {0};
	AUTO_FREE char *found = xformat("%d", count);
	long last = bound.most == BOUND_NONE ? bound.least : bound.most;

	if (bound.most == BOUND_NONE)
		buf_add_text(&expected, "at least ");
	else if (bound.least < bound.most)
		buf_format(&expected, bound.least ? "%ld to " : "at most ", bound.least);
	buf_format(&expected, "%ld %s%s", last, noun,
		   last == 1              ? ""
		   : text_ends(noun, "h") ? "es"
					  : "s");
	fail_mismatch(x, negated, buf_text(&expected), found);
}

static int count_conditions(const cJSON *conditions, const char *op)
{
	int count = 0;

	JSON_EACH (condition, conditions)
		count += json_is(condition, "op", op);
	return count;
}

/* One request too many may be on its way, so an exact count waits as a bound does. */
static enum attempt judge_sent(struct execution *x, struct look *look, const struct check *check)
{
	const struct sighting *seen = &check->sighting;
	bool reads = count_conditions(check->conditions, "count") <
		     cJSON_GetArraySize(check->conditions);
	struct bound bound;
	int within = is_within_bounds(x, check->conditions, seen->count, &bound);

	if (within < 0)
		return ATTEMPT_FAILED;
	if (within && reads && seen->matches) {
		enum attempt outcome = judge_reading(x, look, check, seen->reading);

		if (outcome != ATTEMPT_DONE || check->negated)
			return outcome;
	} else if ((within && reads) || within == check->negated) {
		fail_count(x, check->negated, bound, "request", seen->count);
		return ATTEMPT_AGAIN;
	}
	return check->negated || bound.most != BOUND_NONE ? believe_absence(x, look) : ATTEMPT_DONE;
}

static enum attempt attempt_subject(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	const struct sighting *seen = &check->sighting;
	enum attempt outcome = subject_read(x, look, &check->sighting);
	bool has_conditions = json_first(check->conditions) != NULL;

	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (count_conditions(check->conditions, "count"))
		return judge_sent(x, look, check);
	if (seen->matches && has_conditions)
		return judge_reading(x, look, check, seen->reading);
	if (seen->matches)
		return check->negated ? fail_mismatch(x, true, seen->expected, seen->found)
				      : ATTEMPT_DONE;
	if (check->negated &&
	    (!has_conditions || json_is(json_get(x->command, "subject"), "kind", "sent")))
		return believe_absence(x, look);
	fail_mismatch(x, false, seen->expected, seen->found ? seen->found : "nothing");
	if (!seen->found)
		reason_set(x->failure, REASON_NOT_FOUND);
	return ATTEMPT_AGAIN;
}

/* These change with no word to the agent. */
static bool needs_polling(const cJSON *conditions)
{
	JSON_EACH (condition, conditions) {
		if (json_string(condition, "style") ||
		    (json_is(condition, "op", "is") &&
		     text_has_word("in-view loaded invalid", json_text(condition, "value"))))
			return true;
	}
	return false;
}

static enum attempt judge_element(struct execution *x, struct look *look, const struct check *check,
				  const struct element *element)
{
	AUTO_JSON cJSON *reading = NULL;

	if (needs_polling(check->conditions))
		x->look_again_at = clock_ms() + POLL_MS;
	enum call_end end =
		look_ask_about(look, element, reading_question(check->conditions), &reading);
	enum attempt outcome = end ? attempt_after(x, end) : judge_reading(x, look, check, reading);

	if (outcome != ATTEMPT_DONE)
		x->culprit = *element;
	return outcome;
}

static void add_listed(struct buf *list, const char *text)
{
	AUTO_FREE char *words = text_collapse(text);

	buf_add_text(list, list->length ? ", " : "");
	json_quote(list, words);
}

static enum attempt judge_list(struct execution *x, struct look *look, const struct check *check,
			       struct matches *matches)
{
	int most = cJSON_GetArraySize(check->conditions) + FURTHER_LISTED;
	AUTO_BUF struct buf wanted = {0};
	AUTO_BUF struct buf found = {0};

	if (!matches->in_scope)
		return attempt_single(x, json_get(x->command, "target"), matches);
	JSON_EACH (condition, check->conditions)
		add_listed(&wanted, json_text(condition, "value"));
	for (int i = 0; i < matches->count && i < most; i++) {
		AUTO_JSON cJSON *reading = NULL;
		enum call_end end = look_ask_about(look, &matches->items[i],
						   json_build("{ask:'read'}"), &reading);

		if (end != ANSWERED)
			return attempt_after(x, end);
		if (json_bool(reading, "password"))
			mask_add(&x->mask, json_text(reading, "text"));
		add_listed(&found, json_text(reading, "text"));
	}
	if (text_equals(wanted.data, found.data) != check->negated)
		return believe_absence(x, look);
	buf_add_text(&found, matches->count > most ? ", …" : matches->count ? "" : "nothing");
	return fail_mismatch(x, check->negated, buf_text(&wanted), buf_text(&found));
}

static enum attempt judge_count(struct execution *x, struct look *look, const struct check *check,
				struct matches *matches)
{
	struct bound bound;
	int within = is_within_bounds(x, check->conditions, matches->count, &bound);

	if (within < 0)
		return ATTEMPT_FAILED;
	if (!matches->in_scope)
		return attempt_single(x, json_get(x->command, "target"), matches);
	if (within == check->negated) {
		fail_count(x, check->negated, bound, "match", matches->count);
		x->rivals = *matches;
		*matches = (struct matches){0};
		return ATTEMPT_AGAIN;
	}
	bool is_capped = bound.most == 0 || (bound.least < bound.most && bound.most != BOUND_NONE);
	return check->negated || is_capped || matches->partial ? believe_absence(x, look)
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
	return ATTEMPT_AGAIN;
}

static enum attempt judge_together(struct execution *x, struct look *look,
				   const struct check *check, struct matches *matches)
{
	struct bound bound;
	int within = is_within_bounds(x, check->conditions, matches->count, &bound);

	if (within <= 0)
		return within < 0 ? ATTEMPT_FAILED : judge_count(x, look, check, matches);
	if (needs_polling(check->conditions))
		x->look_again_at = clock_ms() + POLL_MS;
	enum attempt outcome = list_check(x, look, matches, check->negated);
	return outcome == ATTEMPT_DONE ? believe_absence(x, look) : outcome;
}

static enum attempt attempt_target(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};
	enum attempt outcome = ATTEMPT_DONE;
	int counts = count_conditions(check->conditions, "count");
	bool lists = count_conditions(check->conditions, "are") > 0;
	bool reads = counts < cJSON_GetArraySize(check->conditions);
	enum call_end end =
		look_find_ahead(look, target, ahead_of_check(x, x->command, look), &matches);

	if (end != ANSWERED)
		return attempt_after(x, end);
	check->seen = matches.count ? matches.items[matches.count - 1] : (struct element){0};
	if (!json_first(check->conditions) && check->negated)
		return judge_absence(x, look, &matches);
	if (!json_first(check->conditions))
		return matches.count ? ATTEMPT_DONE : attempt_single(x, target, &matches);
	if (lists)
		return judge_list(x, look, check, &matches);
	if (command_reads_list(x->command))
		return judge_together(x, look, check, &matches);
	if (counts)
		outcome = judge_count(x, look, check, &matches);
	if (outcome == ATTEMPT_DONE && reads)
		outcome = attempt_single(x, target, &matches);
	if (outcome == ATTEMPT_DONE && reads)
		outcome = judge_element(x, look, check, &matches.items[0]);
	return outcome;
}

static bool quotes_words(const cJSON *failure)
{
	return reason_is(failure, REASON_MISMATCH) && *json_text(failure, "found");
}

static void keep_misreading(const struct execution *x, struct check *check)
{
	if (check->negated || !x->culprit.frame || !quotes_words(x->failure))
		return;
	cJSON_Delete(check->misread);
	check->misread = json_copy(x->failure);
}

/* A wrong message that has gone again says more than its absence does. */
static void recall_misreading(struct execution *x, const cJSON *misread)
{
	if (!misread || !reason_is(x->failure, REASON_NOT_FOUND | REASON_MISMATCH) ||
	    quotes_words(x->failure))
		return;
	fail(x, REASON_MISMATCH, "%s, which has gone since", json_text(misread, "message"));
	fail_wanting(x, json_text(misread, "expected"), json_text(misread, "found"));
}

static enum attempt attempt_check(struct execution *x, struct look *look, void *arg)
{
	struct check *check = arg;
	enum attempt outcome = json_get(x->command, "target") ? attempt_target(x, look, check)
							      : attempt_subject(x, look, check);

	outcome = vigil_attempt(x, look, outcome);
	if (outcome != ATTEMPT_DONE) {
		check->waited |= !reason_is(x->failure, REASON_TIMEOUT);
		keep_misreading(x, check);
		return outcome;
	}
	subject_use(x, &check->sighting);
	x->met = x->reviewing ? x->met : check->seen;
	return owed_note(x, look,
			 (struct passing){check->seen.frame ? &check->seen : NULL, check->waited,
					  command_verify});
}

static int check_until_it_holds(struct execution *x, bool negated)
{
	struct check check = {.negated = negated, .conditions = json_get(x->command, "conditions")};
	const char *kind = json_text(json_get(x->command, "subject"), "kind");

	/* What is stored has no passing states, and must not be read before the action has run. */
	if (text_has_word("cookie file json sql storage clipboard sent", kind) &&
	    turn_await_outcome(x) < 0)
		return -1;
	int outcome = wait_until(x, attempt_check, &check);
	recall_misreading(x, check.misread);
	cJSON_Delete(check.misread);
	sighting_release(&check.sighting);
	return outcome;
}

int command_verify(struct execution *x)
{
	bool negated = json_is(x->command, "verb", "verifyNot");

	if (json_is(json_get(x->command, "subject"), "kind", "looks"))
		return looks_verify(x, negated);
	if (json_is(json_get(x->command, "subject"), "kind", "picture"))
		return verify_picture(x);
	if (json_is(json_get(x->command, "subject"), "kind", "accessible"))
		return verify_accessible(x);
	return check_until_it_holds(x, negated);
}

int command_wait(struct execution *x)
{
	if (json_is(json_get(x->command, "subject"), "kind", "idle"))
		return wait_until(x, attempt_settled, NULL);
	return check_until_it_holds(x, json_bool(x->options, "gone"));
}
