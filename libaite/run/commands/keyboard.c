/* type and press. */
#include "browser/agent.h"
#include "browser/tabs.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/typed.h"
#include "run/visitor.h"

enum {
	JUST_NOW_MS = 200
};

struct typing {
	const char *text;
	bool confirms;
	bool sent;
	char *wanted; /* what the field should hold afterwards */
	struct element field;
};

/* Pages listen for keys as well as for input, so the last character is a real key. */
static void queue_text(struct input *input, const char *text, bool clears)
{
	const char *last = text;

	if (clears)
		input_chord(input, "Delete");
	for (const char *at = text; *at; text_next(&at))
		last = at;
	/* Enter would submit a form, where a pasted line break does not. */
	if (*last == '\n')
		last += 1;
	AUTO_FREE char *most = xstrndup(text, (size_t)(last - text));
	if (*most)
		input_text(input, most);
	input_keys(input, last);
	if (!*last && !clears)
		input_chord(input, "Shift");
}

/* Sends what is queued, and gives the page a frame to answer it, as a person's pace would. */
static enum attempt pause_typing(struct execution *x, struct input *input)
{
	int64_t deadline = clock_ms() + x->timeout;
	enum call_end end = input_finish(input, deadline);

	if (end == ANSWERED)
		end = agent_ask(x->browser, x->acted_in, json_build("{ask:'frame'}"), deadline,
				NULL);
	if (end == GONE)
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "the page went away in mid-typing"));
	return end ? attempt_failed(fail_with_call(x, end)) : ATTEMPT_DONE;
}

/* The last key stays queued. Once the guard stops keys, the rest need no pauses. */
static enum attempt send_each_key(struct execution *x, struct input *input, const char *text)
{
	enum attempt outcome = ATTEMPT_DONE;

	for (const char *next = text; *next && outcome == ATTEMPT_DONE; text = next) {
		text_next(&next);
		AUTO_FREE char *key = xstrndup(text, (size_t)(next - text));
		bool stopped = x->journal.delivery == DELIVERY_BLOCKED ||
			       x->journal.delivery == DELIVERY_CUT_SHORT;

		input_keys(input, key);
		if (*next && !stopped)
			outcome = pause_typing(x, input);
	}
	return outcome;
}

static enum attempt send_text(struct execution *x, const struct typing *typing, const cJSON *field,
			      struct input *input)
{
	bool replaces = !json_bool(x->options, "append");

	/* A code editor's proxy holds little of its text: only the editor can select it all. */
	if (replaces && !typing->confirms && json_bool(field, "multiline")) {
		input_chord(input, "Control+a");
		if (pause_typing(x, input) != ATTEMPT_DONE)
			return ATTEMPT_FAILED;
	}
	if (*typing->text && json_is(x->options, "keys", "each"))
		return send_each_key(x, input, typing->text);
	queue_text(input, typing->text, replaces && !*typing->text);
	return ATTEMPT_DONE;
}

/* Keys go by the focus and the page's state, which the last action may not have changed yet. */
static void let_page_catch_up(struct execution *x)
{
	const struct tab *tab = visitor_tab(x);

	if (tab && clock_ms() < x->journal.acted_at + JUST_NOW_MS && !frame_is_leaving(tab->main))
		agent_ask(x->browser, tab->main, json_build("{ask:'catchUp', frames:1}"),
			  x->deadline, NULL);
}

static enum attempt set_whole(struct execution *x, const struct look *look, struct typing *typing,
			      struct input *input)
{
	struct look once = look_once(look);
	enum call_end end =
		look_ask_about(&once, &typing->field,
			       json_build("{ask:'setValue', value:%s}", typing->text), NULL);
	if (end != ANSWERED && end != GONE)
		return attempt_failed(fail_with_call(x, end));
	input_chord(input, "Shift");
	return ATTEMPT_DONE;
}

static enum attempt attempt_typing(struct execution *x, struct look *look,
				   const struct element *element, void *arg)
{
	struct typing *typing = arg;
	struct input input = {.browser = x->browser, .tab = look->tab};
	bool appends = json_bool(x->options, "append");
	AUTO_JSON cJSON *field = NULL;
	/* Without the confirmation the focus may move on, as it does between a code's boxes. */
	enum attempt outcome = action_focus(x, look, element, typing->confirms ? "text" : "key",
					    appends ? "end" : "all", &field);

	if (json_bool(field, "password"))
		mask_add(&x->mask, typing->text);
	if (outcome != ATTEMPT_DONE)
		return outcome;
	if (!json_bool(field, "editable") && typing->confirms) {
		action_disarm(x, element->frame);
		x->look_again_at = clock_ms() + 50;
		return attempt_again(fail(x, REASON_NO_EFFECT, "%s does not take text",
					  json_text(field, "description")));
	}
	typing->sent = action_begin(x, element->frame);
	if (!typing->sent)
		return ATTEMPT_DONE;
	typing->field = element_in(element->frame, json_int(field, "field", 0));
	free(typing->wanted);
	typing->wanted = xformat("%s%s", appends ? json_text(field, "before") : "", typing->text);
	if (json_bool(field, "whole"))
		outcome = set_whole(x, look, typing, &input);
	else
		outcome = send_text(x, typing, field, &input);
	return outcome == ATTEMPT_DONE ? action_deliver(x, &input) : outcome;
}

/* A field that the page has redrawn is found again; one that is gone speaks by its last input. */
static enum call_end read_field(struct execution *x, struct look *look, struct typing *typing,
				cJSON **reading)
{
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end =
		look_ask_about(look, &typing->field, json_build("{ask:'read'}"), reading);
	bool same_page = text_equals(typing->field.frame->agent, typing->field.world);

	if (end == GONE && target && same_page && !look_find(look, target, &matches) &&
	    matches.count == 1)
		return look_ask_about(look, &matches.items[0], json_build("{ask:'read'}"), reading);
	if (end != GONE || !x->journal.typed)
		return end;
	*reading = json_build("{text:%s}", x->journal.typed);
	return ANSWERED;
}

static enum attempt attempt_confirm(struct execution *x, struct look *look, void *arg)
{
	struct typing *typing = arg;
	AUTO_JSON cJSON *reading = NULL;
	enum call_end end = read_field(x, look, typing, &reading);
	const char *value = json_text(reading, "text");

	if (end == GONE)
		return attempt_failed(
			fail(x, REASON_NO_EFFECT, "the field went away before it took the text"));
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (typed_arrived(typing->wanted, value, json_bool(reading, "page")))
		return ATTEMPT_DONE;
	/* Part of a secret is not masked as the whole is. */
	AUTO_FREE char *masked = mask_text(&x->mask, typing->wanted);
	if (!text_equals(masked, typing->wanted) || json_bool(reading, "password"))
		mask_add(&x->mask, value);
	fail(x, REASON_NO_EFFECT, "the field did not keep what was typed");
	x->culprit = typing->field;
	return attempt_again(fail_wanting(x, typing->wanted, value));
}

int command_type(struct execution *x)
{
	struct typing typing = {
		.text = command_arg(x, 0),
		.confirms = !cJSON_IsFalse(json_get(x->options, "confirm")),
	};

	if (!json_get(x->command, "target"))
		let_page_catch_up(x);
	int outcome = with_target(x, attempt_typing, &typing);
	if (outcome == 0 && typing.sent && typing.confirms) {
		action_await_rendering(x);
		outcome = wait_beside_page(x, attempt_confirm, &typing);
	}
	free(typing.wanted);
	return outcome;
}

static enum attempt attempt_press(struct execution *x, struct look *look,
				  const struct element *element, void *unused)
{
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *field = NULL;
	/* With no target the key goes wherever the focus is, even to a disabled page's body. */
	enum attempt outcome = json_get(x->command, "target")
				       ? action_focus(x, look, element, "key", NULL, &field)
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
	let_page_catch_up(x);
	return with_target(x, attempt_press, NULL);
}
