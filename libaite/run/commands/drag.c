/* drag: by pointer events, which turn into an HTML5 drag if the page starts one. */
#include <math.h>

#include "browser/agent.h"
#include "browser/picture.h"
#include "language/script/offset.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"

enum {
	MOVES = 6,
	/* Past the distance at which browsers and drag libraries begin a drag. */
	FIRST_MOVE_PIXELS = 12,
};

struct drag {
	struct input input;
	struct point at;
	struct point goal;
	struct offset by;
	struct offset reach; /* the destination's size */
	bool near;           /* the destination may be making way by now */
	bool entered;        /* an HTML5 drag has been announced to the page */
	bool withheld;
	int modifiers;
};

static enum attempt grab(struct execution *x, struct look *look, const struct element *element,
			 void *arg)
{
	struct drag *drag = arg;
	struct aimed aimed;
	enum attempt outcome =
		action_aim(x, look, element, "press", json_string(x->options, "at"), &aimed);

	if (outcome != ATTEMPT_DONE)
		return outcome;
	drag->withheld = !action_begin(x, element->frame);
	if (drag->withheld)
		return ATTEMPT_DONE;
	drag->input = (struct input){.browser = x->browser, .tab = look->tab};
	drag->at = aimed.point;
	drag->goal = (struct point){drag->at.x + drag->by.x, drag->at.y + drag->by.y};
	json_free_indirect(&x->journal.dragged);
	x->browser->can->catch_drags(x->browser, look->tab, true);
	input_hold(&drag->input, drag->modifiers);
	input_move(&drag->input, drag->at);
	input_press(&drag->input, drag->at, "left", 1);
	outcome = action_deliver(x, &drag->input);
	if (outcome == ATTEMPT_AGAIN) {
		input_release(&drag->input, drag->at, "left", 1);
		input_finish(&drag->input, x->deadline);
	}
	return outcome;
}

static enum attempt measure(struct execution *x, struct look *look, const struct element *element,
			    void *arg)
{
	struct drag *drag = arg;
	AUTO_JSON cJSON *landing = NULL;
	enum call_end end = look_ask_about(look, element,
					   json_build("{ask:'landing', at:%s, near:%b}",
						      json_string(json_get(x->options, "to"), "at"),
						      drag->near),
					   &landing);
	AUTO_JSON cJSON *boxes =
		json_build("[{x:%f, y:%f, width:0, height:0}]", json_number(landing, "x", 0),
			   json_number(landing, "y", 0));

	if (end == ANSWERED)
		end = picture_lift(look, element->frame, &boxes);
	if (end != ANSWERED)
		return attempt_after(x, end);
	if (!json_is(landing, "state", "ready") || !json_first(boxes))
		return attempt_again(
			fail(x, REASON_COVERED, "the destination cannot be brought into view"));
	drag->goal = (struct point){json_number(boxes->child, "x", 0),
				    json_number(boxes->child, "y", 0)};
	drag->reach = (struct offset){json_number(landing, "width", 0),
				      json_number(landing, "height", 0)};
	return ATTEMPT_DONE;
}

static void drag_event(struct execution *x, struct drag *drag, const char *type)
{
	input_drag(&drag->input, type, drag->at, x->journal.dragged, drag->modifiers);
}

static int move_to(struct execution *x, struct drag *drag, struct point point)
{
	drag->at = point;
	if (x->journal.dragged && !drag->entered)
		drag_event(x, drag, "dragEnter");
	drag->entered = x->journal.dragged != NULL;
	if (drag->entered)
		drag_event(x, drag, "dragOver");
	else
		input_move(&drag->input, point);
	enum call_end end = input_finish(&drag->input, x->deadline);
	/* Libraries answer a move on the next frame, and may rearrange the list as they do. */
	if (end == ANSWERED)
		end = agent_ask(x->browser, x->acted_in, json_build("{ask:'catchUpIfBehind'}"),
				x->deadline, NULL);
	return end && end != GONE ? fail_with_call(x, end) : 0;
}

/* Once the drag is under way, a copy of the dragged thing may make the destination ambiguous. */
static int measure_again(struct execution *x, struct drag *drag)
{
	struct look look = look_begin(x->browser, x->acted_in->tab, x->deadline);
	AUTO_MATCHES struct matches matches = {0};

	drag->near |= fabs(drag->goal.x - drag->at.x) <= drag->reach.x &&
		      fabs(drag->goal.y - drag->at.y) <= drag->reach.y;
	enum call_end end = look_find(&look, json_get(x->options, "to"), &matches);
	if (end && end != GONE)
		return fail_with_call(x, end);
	if (matches.count == 1 && measure(x, &look, &matches.items[0], drag) == ATTEMPT_FAILED)
		return -1;
	failure_clear(x);
	return 0;
}

/* A drop zone may appear only when a drag begins, so its way is not known yet. */
static struct point first_move(const struct drag *drag)
{
	double length = hypot(drag->by.x, drag->by.y);
	double share = length > FIRST_MOVE_PIXELS ? FIRST_MOVE_PIXELS / length : 1;

	if (length == 0)
		return (struct point){drag->at.x + FIRST_MOVE_PIXELS, drag->at.y};
	return (struct point){drag->at.x + drag->by.x * share, drag->at.y + drag->by.y * share};
}

/* A library that is behind, as under load, would drop the thing where it last saw it. */
static int await_page(struct execution *x)
{
	enum call_end end =
		agent_ask(x->browser, x->acted_in, json_build("{ask:'catchUpIfBehind', frames:2}"),
			  x->deadline, NULL);

	return end && end != GONE ? fail_with_call(x, end) : 0;
}

static int carry(struct execution *x, struct drag *drag)
{
	const cJSON *to = json_get(x->options, "to");

	if (move_to(x, drag, first_move(drag)) < 0 || await_page(x) < 0 ||
	    (to && with_element(x, to, measure, drag) < 0))
		return -1;
	for (int left = MOVES; left > 0; left--) {
		struct point next = {drag->at.x + (drag->goal.x - drag->at.x) / left,
				     drag->at.y + (drag->goal.y - drag->at.y) / left};

		if (move_to(x, drag, next) < 0 || (to && left > 1 && measure_again(x, drag) < 0))
			return -1;
	}
	/* A zone hears that the drag is over it only on the move after the one that enters it. */
	return move_to(x, drag, drag->at) < 0 ? -1 : await_page(x);
}

int command_drag(struct execution *x)
{
	struct drag drag = {.modifiers = modifiers_in(json_text(x->options, "with"))};
	const char *by = json_string(x->options, "by");
	struct error err = {0};

	if (by && offset_parse(by, OFFSET_MOVE, &drag.by, &err) < 0)
		return fail_with_error(x, &err);
	if (action_check_pointing(x) < 0)
		return -1;
	int outcome = with_target(x, grab, &drag);
	if (outcome != 0 || drag.withheld)
		return outcome;
	outcome = carry(x, &drag);
	if (drag.entered)
		drag_event(x, &drag, outcome < 0 ? "dragCancel" : "drop");
	else if (outcome == 0)
		input_release(&drag.input, drag.at, "left", 1);
	input_hold(&drag.input, 0);
	if (outcome < 0)
		input_finish(&drag.input, 0);
	else if (action_deliver(x, &drag.input) != ATTEMPT_DONE)
		outcome = -1;
	x->browser->can->catch_drags(x->browser, drag.input.tab, false);
	/* After a failure the button is still down, so the tab is not used again. */
	x->browser->deep_state |= outcome < 0;
	return outcome;
}
