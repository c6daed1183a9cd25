/* click, doubleClick, rightClick and hover. */
#include "browser/agent.h"
#include "browser/tabs.h"
#include "language/script/offset.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

struct gesture {
	const char *button; /* NULL to hover */
	int clicks;
};

static enum call_end press_button(struct execution *x, struct input *input, struct point point,
				  const struct gesture *gesture)
{
	input_move(input, point);
	for (int count = 1; count <= gesture->clicks; count++) {
		input_press(input, point, gesture->button, count);
		if (action_hold(x, input) == LOST)
			return LOST;
		input_release(input, point, gesture->button, count);
	}
	return ANSWERED;
}

/* Chrome makes the click of a tap only after the page has heard the finger lift. */
static enum call_end tap(struct execution *x, struct input *input, struct point point)
{
	input_touch(input, &point);
	if (action_hold(x, input) == LOST)
		return LOST;
	input_touch(input, NULL);
	enum call_end end = input_finish(input, clock_ms() + x->timeout);
	if (end == ANSWERED && !frame_is_leaving(x->acted_in))
		end = agent_ask(x->browser, x->acted_in, json_build("{ask:'tapped'}"),
				clock_ms() + x->timeout, NULL);
	return end;
}

static enum attempt perform(struct execution *x, struct look *look, const struct element *element,
			    void *arg)
{
	const struct gesture *gesture = arg;
	struct input input = {.browser = x->browser, .tab = look->tab};
	struct aimed aimed;
	int modifiers = modifiers_in(json_text(x->options, "with"));
	enum attempt outcome = action_aim(x, look, element, gesture->button ? "press" : "hover",
					  json_string(x->options, "at"), &aimed);

	if (outcome != ATTEMPT_DONE || !action_begin(x, element->frame))
		return outcome;
	input_hold(&input, modifiers);
	bool taps =
		x->browser->density && gesture->clicks == 1 && text_equals(gesture->button, "left");
	enum call_end end =
		taps ? tap(x, &input, aimed.point) : press_button(x, &input, aimed.point, gesture);
	/* Keys and the pointer take different ways through Chrome, and could overtake each other.
	 */
	if (end == LOST || (modifiers && input_finish(&input, x->deadline) == LOST))
		return attempt_failed(fail_with_call(x, LOST));
	input_hold(&input, 0);
	outcome = action_deliver(x, &input);
	if (outcome != ATTEMPT_DONE || x->journal.delivery == DELIVERY_MADE || aimed.unguarded)
		return outcome;
	/* It went somewhere, so a click cannot be sent again. */
	fail(x, REASON_COVERED, "the pointer did not reach the page that holds the element");
	x->look_again_at = clock_ms() + 20;
	return gesture->button ? ATTEMPT_FAILED : ATTEMPT_AGAIN;
}

enum attempt action_click(struct execution *x, struct look *look, const struct element *element,
			  void *unused)
{
	(void)unused;
	return perform(x, look, element, &(struct gesture){"left", 1});
}

static int check_point(struct execution *x, const char *point)
{
	struct error err = {0};
	struct offset unused;

	return point && offset_parse(point, OFFSET_ON_TARGET, &unused, &err) < 0
		       ? fail_with_error(x, &err)
		       : 0;
}

int action_check_pointing(struct execution *x)
{
	if (check_point(x, json_string(x->options, "at")) < 0)
		return -1;
	return check_point(x, json_string(json_get(x->options, "to"), "at"));
}

static int point_at_target(struct execution *x, struct gesture gesture)
{
	return action_check_pointing(x) < 0 ? -1 : with_target(x, perform, &gesture);
}

int command_click(struct execution *x)
{
	return point_at_target(
		x, (struct gesture){
			   .button = json_is(x->command, "verb", "rightClick") ? "right" : "left",
			   .clicks = json_is(x->command, "verb", "doubleClick") ? 2 : 1,
		   });
}

int command_hover(struct execution *x)
{
	return point_at_target(x, (struct gesture){0});
}
