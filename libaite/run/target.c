#include "run/target.h"

#include <sys/param.h>

#include "run/ahead.h"
#include "run/evidence/inventory.h"
#include "run/evidence/moments.h"
#include "run/failure.h"
#include "run/faults/foresee.h"
#include "run/recall/repair.h"
#include "run/settling/idle.h"
#include "run/settling/settle.h"
#include "run/settling/turn.h"

enum {
	LEAST_REPAIR_MS = 2000
};

struct wanted {
	const cJSON *target;
	element_function *use;
	void *arg;
	bool optional;
	bool passed_over;
	bool is_own;     /* the command's own target, which its lock entry is about */
	bool may_repair; /* it has not appeared in time */
	bool repaired;
	bool waits_out;
	bool still; /* the last look left nothing that could bring it */
};

static void fail_not_found(struct execution *x, const cJSON *target, const struct matches *matches)
{
	const cJSON *within = json_get(target, "within");
	const char *source = json_text(target, "source");
	AUTO_FREE char *found = NULL;

	if (!matches->in_scope) {
		const char *words = json_string(within, "text");

		found = words ? xformat("no \"%s\" to look within", words)
			      : xformat("no %s to look within",
					json_text(json_get(within, "target"), "source"));
	} else if (matches->before_index && matches->partial) {
		found = xstrdup("a frame that is still loading, and may shift the count");
	} else if (matches->before_index) {
		found = xformat("only %d to count among", matches->before_index);
	}
	fail(x, REASON_NOT_FOUND, "nothing matches %s%s%s", source, found ? ": there is " : "",
	     found ? found : "");
	fail_wanting(x, source, found ? found : "nothing");
	json_set_string(x->failure, "missing", matches->in_scope ? "target" : "scope");
	if (!found)
		x->missing = json_copy(target);
}

enum attempt attempt_single(struct execution *x, const cJSON *target, struct matches *matches)
{
	const char *source = json_text(target, "source");

	if (matches->count == 1)
		return ATTEMPT_DONE;
	if (matches->count == 0) {
		fail_not_found(x, target, matches);
		return ATTEMPT_AGAIN;
	}
	AUTO_FREE char *expected = xformat("one %s", source);
	AUTO_FREE char *found = xformat("%d matches", matches->count);
	fail(x, REASON_AMBIGUOUS, "%s has %d matches: narrow it with within: or index:", source,
	     matches->count);
	x->rivals = *matches;
	*matches = (struct matches){0};
	return attempt_again(fail_wanting(x, expected, found));
}

static enum attempt use_element(struct execution *x, struct look *look, const struct wanted *wanted,
				const struct element *element, const cJSON *described)
{
	/* Handlers are often attached only at the load. */
	if (!element->frame->loaded)
		return attempt_again(
			fail(x, REASON_TIMEOUT, "%s is still loading", element->frame->url));
	enum attempt outcome = wanted->is_own ? turn_await_for(x, look, element) : ATTEMPT_DONE;
	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (wanted->is_own) {
		moment_take(x, element);
		inventory_take(x, element);
		fault_foresee(x, look);
	}
	if (wanted->is_own && !wanted->repaired)
		outcome = repair_meet(x, look, element, described);
	if (outcome == ATTEMPT_DONE)
		outcome = wanted->use(x, look, element, wanted->arg);
	if (outcome != ATTEMPT_DONE && !x->missing && !x->rivals.count)
		x->culprit = *element;
	return outcome;
}

/* The target must be missing from a look that began after the page was found still. */
static enum attempt await_stillness(struct execution *x, const struct look *look,
				    struct wanted *wanted)
{
	bool was_still = wanted->still;

	wanted->still = idle_is_final(x, look);
	if (wanted->still)
		x->look_again_at = clock_ms();
	return was_still && wanted->still ? ATTEMPT_FAILED : ATTEMPT_AGAIN;
}

static enum attempt attempt_element(struct execution *x, struct look *look, void *arg)
{
	struct wanted *wanted = arg;
	AUTO_MATCHES struct matches matches = {0};

	look->one = true;
	if (wanted->is_own && repair_wants_description(x))
		look->describes = wanted->target;
	cJSON *ahead = wanted->is_own ? ahead_of_action(x, x->command, look) : NULL;
	enum call_end end = look_find_ahead(look, wanted->target, ahead, &matches);
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (matches.count == 0 && wanted->optional) {
		enum attempt settled = attempt_settled(x, look, NULL);

		wanted->passed_over = settled == ATTEMPT_DONE;
		return settled;
	}
	wanted->repaired = matches.count != 1;
	if (matches.count == 1)
		return use_element(x, look, wanted, &matches.items[0], matches.described);
	attempt_single(x, wanted->target, &matches);
	if (!wanted->is_own || !repair_is_possible(x))
		return ATTEMPT_AGAIN;
	if (!wanted->may_repair)
		return wanted->waits_out ? ATTEMPT_AGAIN : await_stillness(x, look, wanted);
	/* A `within:` is never repaired, and nor is a list that has grown too short. */
	if (!matches.in_scope || matches.before_index)
		return ATTEMPT_FAILED;
	struct element successor;
	enum attempt outcome = repair_find(x, look, &successor);
	return outcome == ATTEMPT_DONE ? use_element(x, look, wanted, &successor, NULL) : outcome;
}

int with_element(struct execution *x, const cJSON *target, element_function *use, void *arg)
{
	return wait_until(x, attempt_element,
			  &(struct wanted){.target = target, .use = use, .arg = arg});
}

static int find_or_repair(struct execution *x, struct wanted *wanted)
{
	wanted->may_repair = false;
	int outcome = wait_until(x, attempt_element, wanted);
	if (outcome == 0 || !repair_is_possible(x))
		return outcome;
	wanted->may_repair = true;
	x->deadline = clock_ms() + MAX(x->timeout, LEAST_REPAIR_MS);
	return wait_until(x, attempt_element, wanted);
}

int with_target(struct execution *x, element_function *use, void *arg)
{
	AUTO_JSON cJSON *focused =
		json_build("{source:'the focused element', forms:[{by:'focus', value:''}]}");
	const cJSON *target = json_get(x->command, "target");
	struct wanted wanted = {
		.target = target ? target : focused,
		.use = use,
		.arg = arg,
		.optional = json_bool(x->options, "optional"),
		.is_own = true,
	};
	int64_t deadline = x->deadline;
	int outcome = find_or_repair(x, &wanted);

	/* With no repair to make, the written target keeps the rest of its time. */
	if (outcome < 0 && wanted.still && clock_left(deadline) > 0 &&
	    !json_get(x->entry, "action") &&
	    reason_is(x->failure, REASON_NOT_FOUND | REASON_DRIFTED)) {
		x->deadline = deadline;
		wanted.waits_out = true;
		outcome = find_or_repair(x, &wanted);
	}
	if (outcome < 0)
		return -1;
	if (wanted.repaired && wanted.may_repair)
		repair_confirm(x);
	if (wanted.passed_over)
		command_note(x, "passed over: the settled page has no %s",
			     json_text(target, "source"));
	return wanted.passed_over;
}

enum attempt attempt_scope(struct execution *x, struct look *look, struct element *scope)
{
	const cJSON *within = json_get(x->options, "within");
	AUTO_FREE char *source = xformat("within:\"%s\"", json_text(x->options, "within"));
	AUTO_JSON cJSON *target =
		cJSON_IsString(within)
			? json_build("{source:%s, forms:[{by:'scope', value:%j}]}", source, within)
			: json_copy(within);
	AUTO_MATCHES struct matches matches = {0};

	*scope = (struct element){0};
	if (!target)
		return ATTEMPT_DONE;
	enum call_end end = look_find(look, target, &matches);
	enum attempt outcome = end ? attempt_after(x, end) : attempt_single(x, target, &matches);
	if (cJSON_IsString(within))
		json_free_indirect(&x->missing); /* no element is nearly a scope */
	if (outcome == ATTEMPT_DONE && matches.items)
		*scope = matches.items[0];
	return outcome;
}
