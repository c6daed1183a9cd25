#include "run/choosing/choosing.h"
#include "run/failure.h"

cJSON *choosing_question(const char *ask, const struct choosing *choosing)
{
	return json_build("{ask:%s, labels:%j, remove:%b}", ask, choosing->labels,
			  choosing->removes);
}

enum attempt choosing_search(struct execution *x, struct look *look, struct choosing *choosing,
			     const struct element *box)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *field = NULL;
	enum attempt outcome =
		action_focus(x, look, box, json_build("{kind:'key', select:'all'}"), &field);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	choosing->searched = true;
	if (!action_begin(x, box->frame))
		return ATTEMPT_DONE;
	input_keys(&input, choosing->label);
	x->look_again_at = clock_ms();
	return action_deliver(x, &input);
}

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
