/* press. */
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

static enum attempt attempt_press(struct execution *x, struct look *look,
				  const struct element *element, void *unused)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *field = NULL;
	/* With no target the key goes wherever the focus is, even to a disabled page's body. */
	enum attempt outcome =
		json_get(x->command, "target")
			? action_focus(x, look, element, json_build("{kind:'key'}"), &field)
			: ATTEMPT_DONE;

	(void)unused;
	if (outcome != ATTEMPT_DONE || !action_begin(x, element->frame))
		return outcome;
	input_chord(&input, command_arg(x, 0));
	return action_deliver(x, &input);
}

int command_press(struct execution *x)
{
	struct error err = {0};

	if (chord_check(command_arg(x, 0), &err) < 0)
		return fail_with_error(x, &err);
	action_let_page_catch_up(x);
	return with_target(x, attempt_press, NULL);
}
