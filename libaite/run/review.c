#include "run/review.h"

#include "browser/traffic.h"
#include "run/failure.h"
#include "run/provisional.h"
#include "run/visitor.h"

enum {
	/* A change this soon after an answer is that answer's doing, and not a toast's timer's. */
	ANSWERED_WITHIN_MS = 300,
};

void review_forget(struct execution *x)
{
	while (x->provisional) {
		struct provisional *check = x->provisional;

		x->provisional = check->next;
		cJSON_Delete(check->command);
		free(check);
	}
}

void review_release(struct execution *x)
{
	review_forget(x);
	json_free_indirect(&x->used_messages);
}

/* The same action, done again, must bring its message again, or at least a write that succeeds. */
static bool is_used_message(struct execution *x, const cJSON *standing, bool fresh)
{
	const cJSON *use = json_get(x->used_messages, json_text(x->command, "source"));

	return json_bool(standing, "message") && !fresh && use &&
	       json_int(use, "action", 0) != x->journal.action &&
	       json_is(use, "after", json_text(x->last_action, "source")) &&
	       !journal_has_good_write(&x->journal);
}

static void note_use(struct execution *x)
{
	if (!x->used_messages)
		x->used_messages = cJSON_CreateObject();
	json_set(x->used_messages, json_text(x->command, "source"),
		 json_build("{action:%d, after:%s}", x->journal.action,
			    json_text(x->last_action, "source")));
}

static enum attempt refuse_used_message(struct execution *x, const struct element *element)
{
	fail(x, REASON_MISMATCH, "the message is still the one from before the last action");
	x->culprit = *element;
	x->look_again_at = clock_ms() + 50;
	return attempt_again(fail_wanting(x, "a new message", "the one already checked"));
}

static void keep(struct execution *x, struct provisional check)
{
	struct provisional **link = &x->provisional;

	while (*link)
		link = &(*link)->next;
	check.place = place_now(x);
	check.command = json_copy(x->command);
	check.passed_at = clock_ms();
	*link = xcalloc(1, sizeof(check));
	**link = check;
}

static bool is_newer_than_checks(const struct execution *x, int64_t changed_at)
{
	const struct provisional *check = x->provisional;

	while (check && check->passed_at < changed_at)
		check = check->next;
	return !check;
}

static int64_t from_wall_time(const cJSON *reply, const char *name)
{
	return clock_ms() - (clock_wall_ms() - (int64_t)json_number(reply, name, 0));
}

enum attempt review_note(struct execution *x, const struct look *look,
			 const struct element *element, bool waited,
			 int (*again)(struct execution *x))
{
	struct provisional check = {
		.again = again, .tab = look->tab, .fresh = waited, .passing = waited && !element};
	bool is_repeat = json_get(x->used_messages, json_text(x->command, "source")) != NULL;
	AUTO_JSON cJSON *standing = NULL;

	if (x->reviewing || !x->last_action)
		return ATTEMPT_DONE;
	if (element && (is_repeat || !work_is_over(x))) {
		struct look once = look_once(look);
		enum call_end end =
			look_ask_about(&once, element, json_build("{ask:'standing'}"), &standing);

		if (end != ANSWERED && end != GONE)
			return attempt_after(x, end);
		check.element = *element;
		check.fresh |=
			end == GONE || from_wall_time(standing, "changed") >= x->journal.acted_at;
		check.passing = end == GONE || json_bool(standing, "passing");
		if (is_used_message(x, standing, check.fresh))
			return refuse_used_message(x, element);
	}
	if (!element && journal_has_navigated(&x->journal))
		check.fresh = check.passing = true;
	note_use(x);
	if (waited || (standing && is_newer_than_checks(x, from_wall_time(standing, "changed"))))
		review_forget(x);
	if (!work_is_over(x))
		keep(x, check);
	return ATTEMPT_DONE;
}

static int fail_refused(struct execution *x, const cJSON *write)
{
	const char *error = json_string(write, "error");
	AUTO_FREE char *status = xformat("status %d", json_int(write, "status", 0));
	AUTO_FREE char *found = xformat("%s %s: %s", json_text(write, "method"),
					json_text(write, "url"), error ? error : status);

	fail(x, REASON_MISMATCH,
	     "it held at first, but the write behind it then failed: %s (if that is meant, check "
	     "what the page says next, or add effect:any to the action)",
	     found);
	return fail_wanting(x, "a write that succeeds", found);
}

/* Whether the page went back on a change, where it might have gone on from a passing state. */
static bool was_taken_back(struct execution *x, const struct provisional *check)
{
	struct look look = look_begin(x->browser, visitor_tab(x), clock_ms() + x->timeout);
	AUTO_JSON cJSON *fate = NULL;

	if (!check->element.frame)
		return true;
	look = look_once(&look);
	look_ask_about(&look, &check->element, work_question(x, "takenBack", HORIZON_USUAL), &fate);
	if (!json_bool(fate, "back"))
		return false;
	return json_bool(fate, "field") ||
	       journal_answered_near(&x->journal, from_wall_time(fate, "when"), ANSWERED_WITHIN_MS);
}

static int check_again(struct execution *x, const struct provisional *check)
{
	if (check->again(x) == 0)
		return 0;
	if (!reason_is(x->failure, REASON_NOT_FOUND | REASON_MISMATCH))
		return -1;
	AUTO_FREE char *message = xformat(
		"%s; it held only until the %s (for a passing state, use wait)",
		json_text(x->failure, "message"),
		check->fresh ? "page took the change back" : "last action had done its work");
	json_set_string(x->failure, "message", message);
	return -1;
}

static int judge(struct execution *x, const struct provisional *check)
{
	const cJSON *refused = journal_refused_write(&x->journal, check->passed_at);

	if (check->fresh && refused && !x->any_effect)
		return fail_refused(x, refused);
	if (check->passing || check->tab != visitor_tab(x))
		return 0;
	return !check->fresh || was_taken_back(x, check) ? check_again(x, check) : 0;
}

/* For the while, the check is the running command again. */
static int review(struct execution *x, const struct provisional *check)
{
	cJSON *running = x->command;
	int64_t deadline = x->deadline;
	int64_t began = clock_ms();

	x->command = check->command;
	x->options = json_get(x->command, "options");
	x->deadline = began + command_timeout(x);
	x->reviewing = true;
	int outcome = judge(x, check);
	x->reviewing = false;
	x->command = running;
	x->options = json_get(running, "options");
	x->deadline = deadline + clock_ms() - began;
	if (outcome < 0)
		x->blamed = check->place;
	return outcome;
}

int review_checks(struct execution *x, enum horizon horizon)
{
	int outcome = work_await(x, horizon);

	for (const struct provisional *at = x->provisional; at && outcome == 0; at = at->next)
		outcome = review(x, at);
	review_forget(x);
	return outcome;
}
