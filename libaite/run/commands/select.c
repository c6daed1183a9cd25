/* select: in a <select>, or in an ARIA combobox by opening it and clicking an option. */
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

struct choosing {
	const cJSON *labels;
	struct element control;
	bool native;
	const char *label; /* the one being chosen in a combobox */
	bool filtered;     /* it has been typed into the combobox */
	int64_t opened_at;
};

enum {
	/* A combobox that shows no such option by then is one that wants it typed. */
	FILTER_AFTER_MS = 400
};

static enum attempt fail_options(struct execution *x, const cJSON *options)
{
	const char *label = json_text(options, "label");
	AUTO_FREE char *expected = xformat("the option \"%s\"", label);

	if (json_is(options, "state", "single"))
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "this list takes one option at a time"));
	if (json_is(options, "state", "disabled"))
		return attempt_again(fail(x, REASON_DISABLED, "%s is disabled", expected));
	if (json_is(options, "state", "ambiguous"))
		return attempt_again(
			fail(x, REASON_AMBIGUOUS, "several options are named \"%s\"", label));
	fail(x, REASON_NOT_FOUND, "there is no option \"%s\"", label);
	return attempt_again(fail_wanting(x, expected, json_text(options, "all")));
}

static cJSON *about_labels(const char *ask, const struct choosing *choosing)
{
	return json_build("{ask:%s, labels:%j}", ask, choosing->labels);
}

static enum attempt choose_native(struct execution *x, struct look *look, struct choosing *choosing)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *options = NULL;
	AUTO_JSON cJSON *field = NULL;
	AUTO_JSON cJSON *chosen = NULL;
	enum call_end end = look_ask_about(look, &choosing->control,
					   about_labels("options", choosing), &options);

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (!text_has_word("ready chosen", json_text(options, "state")))
		return fail_options(x, options);
	enum attempt outcome = action_focus(x, look, &choosing->control, "key", NULL, &field);
	if (outcome != ATTEMPT_DONE || !action_begin(x, choosing->control.frame))
		return outcome;
	struct look once = look_once(look);
	if (json_is(options, "state", "ready"))
		end = look_ask_about(&once, &choosing->control, about_labels("choose", choosing),
				     &chosen);
	if (end != ANSWERED && end != GONE)
		return attempt_failed(fail_with_call(x, end));
	if (json_string(chosen, "key"))
		input_chord(&input, json_string(chosen, "key"));
	return action_deliver(x, &input);
}

static enum attempt confirm_native(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *options = NULL;
	AUTO_FREE char *wanted = json_print(choosing->labels);
	enum call_end end = look_ask_about(look, &choosing->control,
					   about_labels("options", choosing), &options);

	/* A list may be redrawn, or go to another page, because of the choice it reported. */
	if (json_is(options, "state", "chosen") || (end == GONE && x->journal.typed))
		return ATTEMPT_DONE;
	if (end != ANSWERED && end != GONE)
		return attempt_after(x, end);
	fail(x, REASON_NO_EFFECT, "the list did not keep the choice");
	x->culprit = choosing->control;
	return attempt_again(
		fail_wanting(x, choosing->labels->child->next ? wanted : command_arg(x, 0),
			     json_text(options, "text")));
}

static enum attempt attempt_control(struct execution *x, struct look *look,
				    const struct element *element, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *control = NULL;
	enum call_end end = look_ask_about(look, element, json_build("{ask:'control'}"), &control);

	if (end != ANSWERED)
		return attempt_after(x, end);
	choosing->native = json_get(control, "select") != NULL;
	choosing->control =
		element_in(element->frame, json_int(control, "select", element->handle));
	choosing->opened_at = clock_ms();
	if (choosing->native)
		return choose_native(x, look, choosing);
	if (json_bool(control, "open") && !json_bool(control, "disabled")) {
		action_begin(x, element->frame);
		return ATTEMPT_DONE;
	}
	return action_click(x, look, element, NULL);
}

static enum attempt filter_options(struct execution *x, struct look *look,
				   struct choosing *choosing)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *field = NULL;
	enum attempt outcome = action_focus(x, look, &choosing->control, "key", "all", &field);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	choosing->filtered = true;
	action_begin(x, choosing->control.frame);
	input_keys(&input, choosing->label);
	outcome = action_deliver(x, &input);
	x->look_again_at = clock_ms();
	return outcome == ATTEMPT_DONE
		       ? attempt_again(fail(x, REASON_NOT_FOUND, "there is no option \"%s\"",
					    choosing->label))
		       : outcome;
}

static enum attempt attempt_option(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *offer = NULL;
	enum call_end end =
		look_ask_about(look, &choosing->control,
			       json_build("{ask:'offered', label:%s}", choosing->label), &offer);
	const cJSON *handles = json_get(offer, "handles");

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (cJSON_GetArraySize(handles) == 1) {
		struct element option =
			element_in(choosing->control.frame, handles->child->valueint);

		return json_bool(offer, "chosen") ? ATTEMPT_DONE
						  : action_click(x, look, &option, NULL);
	}
	if (!json_first(handles) && json_bool(offer, "editable") && !choosing->filtered) {
		x->look_again_at = choosing->opened_at + FILTER_AFTER_MS;
		if (clock_left(x->look_again_at) == 0)
			return filter_options(x, look, choosing);
	}
	json_set_string(offer, "state", json_first(handles) ? "ambiguous" : "missing");
	json_set_string(offer, "label", choosing->label);
	return fail_options(x, offer);
}

int command_select(struct execution *x)
{
	struct choosing choosing = {.labels = json_get(x->command, "args")};

	JSON_EACH (label, choosing.labels) {
		int outcome = with_target(x, attempt_control, &choosing);

		if (outcome != 0 || !x->acted_in)
			return outcome;
		if (choosing.native) {
			action_await_rendering(x);
			return wait_beside_page(x, confirm_native, &choosing);
		}
		choosing.label = cJSON_GetStringValue(label);
		choosing.filtered = false;
		if (wait_until(x, attempt_option, &choosing) < 0)
			return -1;
	}
	return 0;
}
