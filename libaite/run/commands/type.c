/* type: focuses a field, fills it in the way that it takes, and confirms what it then holds. */
#include "run/commands.h"
#include "run/failure.h"
#include "run/secrets.h"
#include "run/typing/typed.h"
#include "run/typing/typing.h"

static typing_way *way_for(const cJSON *field)
{
	static const struct {
		const char *sort;
		typing_way *way;
	} ways[] = {
		{"code", type_code},
		{"segments", type_segments},
		{"slider", type_slider},
		{"whole", type_whole},
	};

	for (size_t i = 0; i < COUNT_OF(ways); i++) {
		if (json_is(field, "sort", ways[i].sort))
			return ways[i].way;
	}
	return type_text;
}

static enum attempt focus_field(struct execution *x, struct look *look,
				const struct element *element, const struct typing *typing,
				cJSON **field)
{
	const char *select = typing->replaces                  ? "all"
			     : json_bool(x->options, "append") ? "end"
							       : "caret";
	/* Without the confirmation the focus may move on, as it does between a code's boxes. */
	cJSON *how = json_build("{kind:%s, select:%s, text:%s}", typing->confirms ? "text" : "key",
				select, typing->text);
	enum attempt outcome = action_focus(x, look, element, how, field);

	if (json_bool(*field, "password"))
		mask_add(&x->mask, typing->text);
	if (outcome != ATTEMPT_DONE || json_string(*field, "sort") || !typing->confirms)
		return outcome;
	action_disarm(x, element->frame);
	x->look_again_at = clock_ms() + 50;
	return attempt_again(fail(x, REASON_NO_EFFECT, "%s does not take text",
				  json_text(*field, "description")));
}

static enum attempt attempt_typing(struct execution *x, struct look *look,
				   const struct element *element, void *arg)
{
	struct typing *typing = arg;
	AUTO_JSON cJSON *field = NULL;
	enum attempt outcome = focus_field(x, look, element, typing, &field);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	typing->sent = action_begin(x, element->frame);
	if (!typing->sent)
		return ATTEMPT_DONE;
	typing->input = (struct input){.browser = x->browser, .tab = look->tab};
	typing->field = element_in(element->frame, json_int(field, "field", 0));
	typing->account = field;
	if (typing->confirms)
		action_will_confirm(x, "held", &typing->field);
	free(typing->wanted);
	typing->wanted = xformat("%s%s%s", json_text(field, "before"), typing->text,
				 json_text(field, "after"));
	free(typing->parted);
	typing->parted = json_bool(field, "endsInSpace")
				 ? xformat("%s %s", json_text(field, "before"), typing->text)
				 : NULL;
	int failed = way_for(field)(x, typing);
	typing->account = NULL;
	if (!failed)
		return action_deliver(x, &typing->input);
	input_finish(&typing->input, 0);
	return ATTEMPT_FAILED;
}

/* A field that the page has redrawn is found again; one that is gone speaks by its last input. */
static enum call_end read_field(struct execution *x, struct look *look, struct typing *typing,
				cJSON **reading)
{
	const cJSON *target = json_get(x->command, "target");
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end =
		look_ask_about(look, &typing->field, json_build("{ask:'held'}"), reading);
	bool same_page = text_equals(typing->field.frame->agent, typing->field.world);

	if (end == GONE && target && same_page && !look_find(look, target, &matches) &&
	    matches.count == 1)
		return look_ask_about(look, &matches.items[0], json_build("{ask:'held'}"), reading);
	if (end != GONE || !x->journal.typed)
		return end;
	*reading = json_build("{text:%s}", x->journal.typed);
	return ANSWERED;
}

static bool holds_text(const struct execution *x, const struct typing *typing, const cJSON *reading)
{
	const char *sort = json_text(reading, "sort");
	const char *value = json_text(reading, "text");

	/* Only a plain field tells what lies on each side of its caret. */
	if (json_bool(x->options, "caret") && text_has_word("rich code", sort))
		return typed_inserted(typing->text, json_text(reading, "was"), value);
	return typed_arrived(typing->wanted, value, sort) ||
	       (typing->parted && typed_arrived(typing->parted, value, sort));
}

static int fail_unkept(struct execution *x, const cJSON *reading)
{
	const char *value = json_text(reading, "text");

	if (json_bool(reading, "proxy"))
		return fail_at_limit(x, "aite cannot read the editor behind this hidden field: add "
					"confirm:false, and check what the page then shows");
	if (json_is(reading, "sort", "rich") && *value && !json_get(x->options, "keys") &&
	    !json_is(reading, "was", value))
		return fail(x, REASON_NO_EFFECT,
			    "the editor holds something else than was typed; if it is meant to "
			    "format as it goes, add keys:paste or confirm:false");
	return fail(x, REASON_NO_EFFECT, "the field did not keep what was typed");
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
	if (holds_text(x, typing, reading))
		return ATTEMPT_DONE;
	/* Part of a secret is not masked as the whole is. */
	AUTO_FREE char *masked = mask_text(&x->mask, typing->wanted);
	if (!text_equals(masked, typing->wanted) || json_bool(reading, "password"))
		mask_add(&x->mask, value);
	fail_unkept(x, reading);
	x->culprit = typing->field;
	return attempt_again(fail_wanting(x, typing->wanted, value));
}

int command_type(struct execution *x)
{
	struct typing typing = {
		.text = command_arg(x, 0),
		.confirms = !cJSON_IsFalse(json_get(x->options, "confirm")),
		.replaces = !json_bool(x->options, "append") && !json_bool(x->options, "caret"),
	};

	if (command_types_password(x->command))
		mask_add(&x->mask, typing.text);
	if (!json_get(x->command, "target"))
		action_let_page_catch_up(x);
	int outcome = with_target(x, attempt_typing, &typing);
	if (outcome == 0 && typing.sent && typing.confirms) {
		action_await_rendering(x);
		outcome = wait_beside_page(x, attempt_confirm, &typing);
	}
	free(typing.wanted);
	free(typing.parted);
	return outcome;
}
