/* Choosing in a list that the browser draws, outside the page. */
#include "run/choosing/choosing.h"
#include "run/failure.h"

/* A datalist may be filled only for what has been typed. */
static enum attempt ask_for_suggestions(struct execution *x, struct look *look,
					struct choosing *choosing, const cJSON *options)
{
	choosing->label = json_text(options, "label");
	enum attempt outcome = choosing_search(x, look, choosing, &choosing->control);
	choosing->label = NULL;
	if (outcome != ATTEMPT_DONE || !x->acted_in)
		return outcome;
	return choosing_fail(x, "missing", json_text(options, "label"), json_text(options, "all"));
}

enum attempt native_choose(struct execution *x, struct look *look, struct choosing *choosing)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *options = NULL;
	AUTO_JSON cJSON *field = NULL;
	AUTO_JSON cJSON *chosen = NULL;
	enum call_end end = look_ask_about(look, &choosing->control,
					   choosing_question("options", choosing), &options);
	const char *state = json_text(options, "state");

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (choosing->removes && text_equals(state, "chosen"))
		return choosing_fail(x, "unchosen", command_arg(x, 0), json_text(options, "text"));
	if (json_bool(options, "suggests") && !choosing->searched)
		return ask_for_suggestions(x, look, choosing, options);
	if (!text_has_word("ready chosen", state))
		return choosing_fail(x, state, json_text(options, "label"),
				     json_text(options, "all"));
	enum attempt outcome =
		action_focus(x, look, &choosing->control, json_build("{kind:'key'}"), &field);
	if (outcome != ATTEMPT_DONE || !action_begin(x, choosing->control.frame))
		return outcome;
	struct look once = look_once(look);
	if (text_equals(state, "ready") || choosing->searched)
		end = look_ask_about(&once, &choosing->control,
				     choosing_question("choose", choosing), &chosen);
	if (end != ANSWERED && end != GONE)
		return attempt_failed(fail_with_call(x, end));
	if (json_string(chosen, "key"))
		input_chord(&input, json_string(chosen, "key"));
	return action_deliver(x, &input);
}

static enum attempt attempt_confirm(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *options = NULL;
	enum call_end end = look_ask_about(look, &choosing->control,
					   choosing_question("options", choosing), &options);

	/* A list may be redrawn, or go to another page, because of the choice it reported. */
	if (json_is(options, "state", "chosen") || (end == GONE && x->journal.typed))
		return ATTEMPT_DONE;
	if (end != ANSWERED && end != GONE)
		return attempt_after(x, end);
	fail(x, REASON_NO_EFFECT, "the list did not keep the choice");
	return choosing_fail_unkept(x, choosing, json_text(options, "text"));
}

int native_confirm(struct execution *x, struct choosing *choosing)
{
	if (!choosing->confirms)
		return 0;
	action_await_rendering(x);
	return wait_beside_page(x, attempt_confirm, choosing);
}
