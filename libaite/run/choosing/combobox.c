/* Choosing in a combobox that the page draws: open it, find the option, click, confirm, close. */
#include "run/choosing/choosing.h"
#include "run/failure.h"

enum {
	/* A list that has not shown the option by then wants it typed, or scrolled to. */
	SEARCH_AMONG_OTHERS_MS = 100,
	SEARCH_IN_EMPTY_MS = 400,
};

static enum call_end ask_once(const struct look *look, const struct element *element,
			      cJSON *question, cJSON **reply)
{
	struct look once = look_once(look);

	return look_ask_about(&once, element, question, reply);
}

/* Takes the question. A control that its choice has redrawn is found again. */
static enum call_end ask_control(struct execution *x, struct look *look, struct choosing *choosing,
				 cJSON *question, cJSON **reply)
{
	AUTO_JSON cJSON *asked = question;
	AUTO_MATCHES struct matches matches = {0};
	enum call_end end = look_ask_about(look, &choosing->control, json_copy(asked), reply);
	bool same_page = text_equals(choosing->control.frame->agent, choosing->control.world);

	if (end != GONE || !same_page ||
	    look_find(look, json_get(x->command, "target"), &matches) || matches.count != 1)
		return end;
	choosing->control = matches.items[0];
	return look_ask_about(look, &choosing->control, json_steal(&asked), reply);
}

static enum attempt attempt_open(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *stance = NULL;
	enum call_end end =
		ask_control(x, look, choosing,
			    json_build("{ask:'stance', label:%s}", choosing->label), &stance);
	struct element remover =
		element_in(choosing->control.frame, json_int(stance, "remover", 0));

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (choosing->removes && !json_bool(stance, "shown") &&
	    !strpbrk(json_text(stance, "text"), "0123456789"))
		return choosing_fail(x, "unchosen", choosing->label, json_text(stance, "text"));
	choosing->needs_option = choosing->removes ? !remover.handle : !json_bool(stance, "held");
	choosing->searched = choosing->paged_through = false;
	choosing->opened_at = clock_ms();
	if (choosing->removes && remover.handle)
		return action_click(x, look, &remover, NULL);
	if (choosing->needs_option && !json_bool(stance, "open"))
		return action_click(x, look, &choosing->control, NULL);
	action_begin(x, choosing->control.frame);
	return ATTEMPT_DONE;
}

enum attempt combobox_begin(struct execution *x, struct look *look, struct choosing *choosing)
{
	enum call_end end = ask_once(look, &choosing->control,
				     choosing_question("beginChoosing", choosing), NULL);

	choosing->label = command_arg(x, 0);
	return end ? attempt_after(x, end) : attempt_open(x, look, choosing);
}

static enum attempt turn_page(struct execution *x, struct look *look, struct choosing *choosing)
{
	AUTO_JSON cJSON *paging = NULL;
	enum call_end end =
		ask_once(look, &choosing->control, json_build("{ask:'pageOptions'}"), &paging);

	choosing->paged_through = !json_bool(paging, "moved");
	x->look_again_at = clock_ms();
	if (!choosing->paged_through)
		x->deadline = clock_ms() + x->timeout;
	return end ? attempt_after(x, end) : ATTEMPT_DONE;
}

static enum attempt look_further(struct execution *x, struct look *look, struct choosing *choosing,
				 const cJSON *offer)
{
	bool has_others = *json_text(offer, "all");
	struct element box = element_in(choosing->control.frame, json_int(offer, "search", 0));
	int64_t due =
		choosing->opened_at + (has_others ? SEARCH_AMONG_OTHERS_MS : SEARCH_IN_EMPTY_MS);

	if (choosing->searched || (!box.handle && (choosing->paged_through || !has_others)))
		return ATTEMPT_DONE;
	x->look_again_at = due;
	if (clock_left(due) > 0)
		return ATTEMPT_DONE;
	return box.handle ? choosing_search(x, look, choosing, &box) : turn_page(x, look, choosing);
}

static enum attempt attempt_option(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *offer = NULL;
	enum call_end end =
		ask_control(x, look, choosing,
			    json_build("{ask:'offered', label:%s}", choosing->label), &offer);
	const cJSON *first = json_first(json_get(offer, "handles"));

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (first && !first->next) {
		struct element option = element_in(choosing->control.frame, first->valueint);

		/* A click would take it out of a list that holds several. */
		return json_bool(offer, "chosen") && !choosing->removes
			       ? ATTEMPT_DONE
			       : action_click(x, look, &option, NULL);
	}
	enum attempt outcome = first ? ATTEMPT_DONE : look_further(x, look, choosing, offer);
	if (outcome != ATTEMPT_DONE)
		return outcome;
	return choosing_fail(x, first ? "ambiguous" : "missing", choosing->label,
			     json_text(offer, "all"));
}

static enum attempt attempt_confirm(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	AUTO_JSON cJSON *chosen = NULL;
	enum call_end end =
		ask_control(x, look, choosing, choosing_question("chosen", choosing), &chosen);

	if (end == GONE) {
		command_note(x, "it left the page when the option was clicked");
		return ATTEMPT_DONE;
	}
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (json_bool(chosen, "done"))
		return ATTEMPT_DONE;
	if (json_bool(chosen, "blind"))
		fail_at_limit(x, "aite cannot see where this control shows its choice: add "
				 "confirm:false, and check what the page then shows");
	else
		fail(x, REASON_NO_EFFECT, "the list did not keep the choice");
	return choosing_fail_unkept(x, choosing, json_text(chosen, "text"));
}

static enum attempt attempt_close(struct execution *x, struct look *look, void *arg)
{
	struct choosing *choosing = arg;
	struct input input = {.browser = x->browser, .tab = look->tab};
	AUTO_JSON cJSON *list = NULL;
	enum call_end end =
		ask_once(look, &choosing->control, json_build("{ask:'staysOpen'}"), &list);

	if (end != ANSWERED && end != GONE)
		return attempt_after(x, end);
	if (!json_bool(list, "open"))
		return ATTEMPT_DONE;
	action_begin(x, choosing->control.frame);
	input_chord(&input, "Escape");
	return action_deliver(x, &input);
}

int combobox_finish(struct execution *x, struct choosing *choosing)
{
	JSON_EACH (label, choosing->labels) {
		choosing->label = label->valuestring;
		if (label != json_first(choosing->labels)) {
			action_let_page_catch_up(x);
			if (wait_until(x, attempt_open, choosing) < 0)
				return -1;
		}
		if (choosing->needs_option && wait_until(x, attempt_option, choosing) < 0)
			return -1;
	}
	/* Words that were typed to search stand in the field until the list has answered the click.
	 */
	action_let_page_catch_up(x);
	if (choosing->confirms && wait_beside_page(x, attempt_confirm, choosing) < 0)
		return -1;
	return wait_beside_page(x, attempt_close, choosing);
}
