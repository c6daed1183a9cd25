/* click, doubleClick, rightClick and hover. */
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

struct gesture {
	const char *button; /* NULL to hover */
	int clicks;
	int modifiers;
};

static enum attempt perform(struct execution *x, struct look *look, const struct element *element,
			    void *arg)
{
	const struct gesture *gesture = arg;
	struct input input = {.browser = x->browser, .tab = look->tab};
	struct aimed aimed;
	enum attempt outcome =
		action_aim(x, look, element, gesture->button ? "press" : "hover", &aimed);

	if (outcome != ATTEMPT_DONE || !action_begin(x, element->frame))
		return outcome;
	input_hold(&input, gesture->modifiers);
	input_move(&input, aimed.point);
	for (int count = 1; count <= gesture->clicks; count++) {
		input_press(&input, aimed.point, gesture->button, count);
		input_release(&input, aimed.point, gesture->button, count);
	}
	/* Keys and the pointer take different ways through Chrome, and could overtake each other.
	 */
	if (gesture->modifiers && input_finish(&input, x->deadline) == LOST)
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
	return perform(x, look, element, &(struct gesture){"left", 1, 0});
}

static int point_at_target(struct execution *x, struct gesture gesture)
{
	struct error err = {0};

	if (modifiers_parse(json_text(x->options, "with"), &gesture.modifiers, &err) < 0)
		return fail_with_error(x, &err);
	return with_target(x, perform, &gesture);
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
