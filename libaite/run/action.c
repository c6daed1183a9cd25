#include "run/action.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/tabs.h"
#include "browser/testimony.h"
#include "run/ahead.h"
#include "run/failure.h"
#include "run/faults/fault.h"
#include "run/settling/turn.h"
#include "run/visitors/visitor.h"

enum {
	/* The page gives up on a moving element in time to say so. */
	AIM_SLICE_MS = 400,
	CLOSING_MS = 2000,
	JUST_NOW_MS = 200,
};

static enum attempt fail_obstacle(struct execution *x, const cJSON *aim)
{
	const char *source = json_string(json_get(x->command, "target"), "source");
	const char *by = json_text(aim, "by");

	source = source ? source : "the focused element";
	if (json_is(aim, "state", "disabled")) {
		fail(x, REASON_DISABLED, "%s is disabled", source);
		fail_wanting(x, "an enabled control", "a disabled one");
	} else if (json_is(aim, "state", "covered")) {
		AUTO_FREE char *found = xformat("%s over it", by);

		fail(x, REASON_COVERED, "%s is covered by %s", source, by);
		fail_wanting(x, source, found);
	} else if (json_is(aim, "state", "outside")) {
		fail_at_limit(x, "the point at:%s lies outside %s", json_text(x->options, "at"),
			      source);
	} else if (json_is(aim, "state", "unfocused")) {
		fail(x, REASON_NO_EFFECT, "%s does not hold the focus: %s has it", source, by);
		x->look_again_at = clock_ms() + 100;
	} else {
		fail(x, REASON_TIMEOUT, "%s kept moving", source);
		x->look_again_at = clock_ms();
	}
	return ATTEMPT_AGAIN;
}

/* Takes the question, and passes an aim up through every frame above the element's. */
static enum attempt aim_through_parents(struct execution *x, const struct look *look,
					struct frame *frame, cJSON *question, cJSON **aim)
{
	AUTO_JSON cJSON *pattern = question;
	enum call_end end = ANSWERED;

	for (struct frame *at = frame; at->parent && json_is(*aim, "state", "ready");
	     at = at->parent) {
		cJSON *asked = json_copy(pattern);

		json_set_string(asked, "frame", at->id);
		json_set(asked, "x", json_copy(json_get(*aim, "x")));
		json_set(asked, "y", json_copy(json_get(*aim, "y")));
		json_free_indirect(aim);
		end = look_ask(look, at->parent, asked, aim);
	}
	if (json_is(*aim, "state", "ready") && !frame_is_leaving(frame) &&
	    !frame_is_leaving(look->tab->main))
		return ATTEMPT_DONE;
	if (frame->parent || json_is(*aim, "state", "ready"))
		action_disarm(x, frame);
	if (end == ANSWERED && text_has_word("ready gone", json_text(*aim, "state")))
		end = browser_trouble(x->browser, GONE, "the page has gone");
	return end ? attempt_after(x, end) : fail_obstacle(x, *aim);
}

enum attempt action_aim(struct execution *x, const struct look *look, const struct element *element,
			const char *kind, const char *at, struct aimed *aimed)
{
	AUTO_JSON cJSON *aim = NULL;
	int ms = MIN(clock_left(x->deadline), AIM_SLICE_MS);
	enum call_end end = look_ask_about(
		look, element, json_build("{ask:'aim', kind:%s, at:%s, ms:%d}", kind, at, ms),
		&aim);

	if (end != ANSWERED)
		return attempt_after(x, end);
	aimed->unguarded = json_bool(aim, "unguarded");
	enum attempt outcome = aim_through_parents(
		x, look, element->frame, json_build("{ask:'aimThrough', kind:%s, ms:%d}", kind, ms),
		&aim);
	aimed->point = (struct point){json_number(aim, "x", 0), json_number(aim, "y", 0)};
	return outcome;
}

enum attempt action_focus(struct execution *x, const struct look *look,
			  const struct element *element, cJSON *how, cJSON **field)
{
	AUTO_JSON cJSON *through =
		json_build("{ask:'focusThrough', kind:%s}", json_text(how, "kind"));

	json_set_string(how, "ask", "focus");
	enum call_end end = look_ask_about(look, element, how, field);
	if (end != ANSWERED)
		return attempt_after(x, end);
	AUTO_JSON cJSON *aim = json_copy(*field);
	return aim_through_parents(x, look, element->frame, json_steal(&through), &aim);
}

void action_let_page_catch_up(struct execution *x)
{
	const struct tab *tab = visitor_tab(x);

	if (tab && clock_ms() < x->journal.acted_at + JUST_NOW_MS && !frame_is_leaving(tab->main))
		agent_ask(x->browser, tab->main, json_build("{ask:'catchUp', frames:1}"),
			  x->deadline, NULL);
}

bool action_begin(struct execution *x, struct frame *frame)
{
	struct journal *journal = &x->journal;

	if (fault_withholds(x)) {
		action_disarm(x, frame);
		return false;
	}
	agent_send_rider(x->browser);
	x->acted_in = frame;
	journal->delivery = DELIVERY_UNHEARD;
	replace_string(&journal->typed, NULL);
	/* A command is one action, however many inputs it takes. */
	if (json_get(x->entry, "action"))
		return true;
	turn_act(x);
	json_set_number(x->entry, "action", journal->action);
	if (json_string(x->options, "dialog"))
		journal->announced = json_build("{accept:%b, answer:%s}",
						json_is(x->options, "dialog", "accept"),
						json_string(x->options, "answer"));
	return true;
}

static void await_closing(struct browser *browser, const struct tab *tab)
{
	int64_t deadline = clock_ms() + CLOSING_MS;

	while (!tab->gone && browser_pump(browser, deadline) == ANSWERED)
		;
}

static bool action_follows(const struct execution *x)
{
	return text_has_word("click type press select check uncheck",
			     json_text(x->written->next, "verb"));
}

/* The question is the command's last, but for its confirmation. */
static cJSON *with_what_follows(struct execution *x, cJSON *question)
{
	if (x->acted_in->parent ||
	    !text_has_word("click doubleClick rightClick hover press type check uncheck",
			   json_text(x->command, "verb")))
		return question;
	if (x->confirmation)
		json_append(question, "ahead", json_copy(x->confirmation));
	ahead_add_command(x, x->written->next, question);
	return question;
}

/* Takes the question, which is for this frame and each one above it. */
static enum call_end disarm_with(struct execution *x, struct frame *frame, cJSON *question)
{
	AUTO_JSON cJSON *owned = question;

	ledger_input_ended(&x->journal.ledger, testimony_now());
	for (; frame; frame = frame->parent) {
		AUTO_JSON cJSON *reply = NULL;
		enum call_end end = !frame->agent ? GONE
						  : agent_ask(x->browser, frame, json_copy(owned),
							      x->deadline, &reply);

		if (end != ANSWERED && end != GONE)
			return end;
		if (json_bool(reply, "closing"))
			await_closing(x->browser, frame->tab);
	}
	return ANSWERED;
}

enum call_end action_disarm(struct execution *x, struct frame *frame)
{
	return disarm_with(x, frame, json_build("{ask:'disarm'}"));
}

/* No check is answered with it: so soon after the input, one could meet a state never drawn. */
static enum call_end disarm_after_input(struct execution *x)
{
	cJSON *question = json_build("{ask:'disarm'}");

	return disarm_with(x, x->acted_in,
			   action_follows(x) ? with_what_follows(x, question) : question);
}

enum attempt action_deliver(struct execution *x, struct input *input)
{
	/* However late the element was ready, its handlers get the command's whole time. */
	int64_t deadline = x->deadline;
	x->deadline = clock_ms() + x->timeout;
	enum call_end end = input_finish(input, x->deadline);

	if (end == ANSWERED || end == GONE)
		end = disarm_after_input(x);
	if (end != ANSWERED)
		return attempt_failed(fail_with_call(x, end));
	if (x->journal.delivery == DELIVERY_CUT_SHORT)
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "the focus moved away in mid-typing"));
	if (x->journal.delivery != DELIVERY_BLOCKED)
		return ATTEMPT_DONE;
	x->deadline = deadline;
	x->look_again_at = clock_ms();
	json_set_number(x->entry, "retries", json_int(x->entry, "retries", 0) + 1);
	return attempt_again(
		fail(x, REASON_COVERED, "something else took its place each time it was reached"));
}

void action_will_confirm(struct execution *x, const char *ask, const struct element *element)
{
	cJSON_Delete(x->confirmation);
	x->confirmation = json_build("{ask:%s, handle:%d}", ask, element->handle);
}

void action_await_rendering(struct execution *x)
{
	if (!frame_is_leaving(x->acted_in) && !action_follows(x))
		agent_ask(x->browser, x->acted_in,
			  with_what_follows(x, json_build("{ask:'catchUp', frames:2}")),
			  x->deadline, NULL);
}

static bool is_first_of_its_browser(const struct execution *x, const struct visitor *visitor)
{
	const struct visitor *first = x->visitors;

	while (first->browser != visitor->browser)
		first = first->next;
	return first == visitor;
}

int action_on_every_browser(struct execution *x,
			    void (*change)(struct browser *browser, const void *arg),
			    const void *arg)
{
	struct tab *tab = visitor_tab(x);

	if (tab && !action_begin(x, tab->main))
		return 0;
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next) {
		visitor->browser->deep_state = true;
		if (is_first_of_its_browser(x, visitor))
			change(visitor->browser, arg);
	}
	enum call_end end = tab ? action_disarm(x, tab->main) : ANSWERED;
	return end ? fail_with_call(x, end) : 0;
}

enum call_end action_hold(struct execution *x, struct input *input)
{
	int hold = json_int(x->options, "hold", 0);
	enum call_end end = hold ? input_finish(input, x->deadline) : LATE;
	int64_t until = clock_ms() + hold;

	while (end == ANSWERED)
		end = browser_pump(x->browser, until);
	return end;
}

static bool has_moved(const struct execution *x, const struct frame *frame)
{
	return frame_is_leaving(frame) || frame->navigation_at >= x->journal.acted_at;
}

static enum attempt attempt_dialog(struct execution *x, struct look *look, void *unused)
{
	(void)look;
	(void)unused;
	if (!x->journal.announced)
		return ATTEMPT_DONE;
	fail(x, REASON_DIALOG, "the announced dialog never opened");
	return attempt_again(fail_wanting(x, "a dialog", "none"));
}

int action_conclude(struct execution *x)
{
	if (x->journal.announced) {
		if (wait_beside_page(x, attempt_dialog, NULL) < 0)
			return -1;
		/* The page's script goes on from the dialog, and may navigate. */
		enum call_end end = action_disarm(x, x->acted_in);
		if (end != ANSWERED)
			return fail_with_call(x, end);
	}
	for (const struct frame *frame = x->acted_in; frame; frame = frame->parent) {
		if (has_moved(x, frame) && wait_for_load(x, frame) < 0)
			return -1;
	}
	return 0;
}
