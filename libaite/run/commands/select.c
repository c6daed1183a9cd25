/* select: tells a list that the browser draws from one that the page does. */
#include "run/choosing/choosing.h"
#include "run/commands.h"
#include "run/failure.h"

enum attempt choosing_fail(struct execution *x, const char *state, const char *label,
			   const char *offered)
{
	AUTO_FREE char *expected = xformat("the option \"%s\"", label);

	if (text_equals(state, "single"))
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "this list takes one option at a time"));
	if (text_equals(state, "disabled"))
		return attempt_again(fail(x, REASON_DISABLED, "%s is disabled", expected));
	if (text_equals(state, "ambiguous"))
		return attempt_again(
			fail(x, REASON_AMBIGUOUS, "several options are named \"%s\"", label));
	if (text_equals(state, "unchosen"))
		fail(x, REASON_NOT_FOUND, "\"%s\" is not among the choices to take out", label);
	else
		fail(x, REASON_NOT_FOUND, "there is no option \"%s\"", label);
	return attempt_again(fail_wanting(x, expected, *offered ? offered : "no options"));
}

enum attempt choosing_fail_unkept(struct execution *x, const struct choosing *choosing,
				  const char *shown)
{
	AUTO_BUF struct buf wanted = {0};

	buf_add_text(&wanted, choosing->removes ? "no " : "");
	JSON_EACH (label, choosing->labels)
		buf_format(&wanted, "%s%s", label->valuestring, label->next ? ", " : "");
	x->culprit = choosing->control;
	return attempt_again(fail_wanting(x, buf_text(&wanted), shown));
}

cJSON *choosing_question(const char *ask, const struct choosing *choosing)
{
	return json_build("{ask:%s, labels:%j, remove:%b}", ask, choosing->labels,
			  choosing->removes);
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
