/* check and uncheck. */
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

struct ticking {
	const char *wanted; /* "checked" or "unchecked" */
	struct element box;
	bool was_mixed;
};

static enum attempt attempt_tick(struct execution *x, struct look *look,
				 const struct element *element, void *arg)
{
	struct ticking *ticking = arg;
	AUTO_JSON cJSON *control = NULL;
	enum call_end end = look_ask_about(look, element, json_build("{ask:'control'}"), &control);
	const cJSON *tick = json_get(control, "tick");

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (!tick)
		return attempt_again(fail(x, REASON_NO_EFFECT,
					  "%s is not a checkbox, radio or switch",
					  json_text(control, "description")));
	if (json_is(tick, "state", ticking->wanted)) {
		command_note(x, "already %s", ticking->wanted);
		return ATTEMPT_DONE;
	}
	ticking->box = element_in(element->frame, json_int(tick, "handle", 0));
	ticking->was_mixed = json_is(tick, "state", "mixed");
	action_will_confirm(x, "control", &ticking->box);
	return action_click(x, look, json_get(x->options, "at") ? element : &ticking->box, NULL);
}

static enum attempt attempt_confirm(struct execution *x, struct look *look, void *arg)
{
	struct ticking *ticking = arg;
	AUTO_JSON cJSON *control = NULL;
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end =
		look_ask_about(look, &ticking->box, json_build("{ask:'control'}"), &control);

	if (end == GONE) {
		end = look_find(look, json_get(x->command, "target"), &matches);
		if (end == ANSWERED && matches.count != 1) {
			command_note(x, "it left the page when it was clicked");
			return ATTEMPT_DONE;
		}
		if (end == ANSWERED)
			end = look_ask_about(look, &matches.items[0], json_build("{ask:'control'}"),
					     &control);
	}
	if (end != ANSWERED)
		return attempt_after(x, end);
	const char *state = json_text(json_get(control, "tick"), "state");
	if (text_equals(state, ticking->wanted))
		return ATTEMPT_DONE;
	/* From mixed, a box may pass through the other state on its way. */
	if (ticking->was_mixed && !text_equals(state, "mixed"))
		return ATTEMPT_DONE;
	fail(x, REASON_NO_EFFECT, "it was clicked, but is still %s", state);
	x->culprit = ticking->box;
	return attempt_again(fail_wanting(x, ticking->wanted, state));
}

int command_tick(struct execution *x)
{
	struct ticking ticking = {
		.wanted = json_is(x->command, "verb", "check") ? "checked" : "unchecked",
	};

	if (action_check_pointing(x) < 0)
		return -1;
	for (int clicks = 0; clicks == 0 || (clicks == 1 && ticking.was_mixed); clicks++) {
		x->acted_in = NULL;
		int outcome = with_target(x, attempt_tick, &ticking);
		if (outcome != 0 || !x->acted_in)
			return outcome;
		ticking.was_mixed &= clicks == 0;
		action_await_rendering(x);
		if (wait_until(x, attempt_confirm, &ticking) < 0)
			return -1;
	}
	return 0;
}
