/* select: tells a list that the browser draws from one that the page does. */
#include "run/choosing/choosing.h"
#include "run/commands.h"
#include "run/failure.h"

static enum attempt attempt_control(struct execution *x, struct look *look,
				    const struct element *element, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *control = NULL;
	enum call_end end = look_ask_about(look, element, json_build("{ask:'control'}"), &control);

	if (end != ANSWERED)
		return attempt_after(x, end);
	choosing->native = json_get(control, "select") != NULL;
	choosing->control = element_in(
		element->frame,
		json_int(control, choosing->native ? "select" : "standIn", element->handle));
	return choosing->native ? native_choose(x, look, choosing)
				: combobox_begin(x, look, choosing);
}

int command_select(struct execution *x)
{
	struct choosing choosing = {
		.labels = json_get(x->command, "args"),
		.removes = json_bool(x->options, "remove"),
		.confirms = !cJSON_IsFalse(json_get(x->options, "confirm")),
	};
	int outcome = with_target(x, attempt_control, &choosing);

	if (outcome != 0 || !x->acted_in)
		return outcome;
	return choosing.native ? native_confirm(x, &choosing) : combobox_finish(x, &choosing);
}
