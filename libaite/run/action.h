/* What every action shares: aiming, delivering it once, and waiting for what it starts. */
#pragma once

#include "browser/input.h"
#include "run/target.h"

/* Where the pointer reaches an element, in the tab's own pixels. */
struct aimed {
	struct point point;
	bool unguarded; /* the point lies on a child frame, whose events the guard cannot see */
};

/* Arms the guard for `kind` of input: "press" or "hover". `at` names a point, or is NULL. */
enum attempt action_aim(struct execution *x, const struct look *look, const struct element *element,
			const char *kind, const char *at, struct aimed *aimed);
/*
 * Takes `how`: the `kind` of input to arm the guard for, "key" or "text", and for typing what to
 * `select` and the `text`. `field` gets the agent's account of what holds the focus.
 */
enum attempt action_focus(struct execution *x, const struct look *look,
			  const struct element *element, cJSON *how, cJSON **field);
/* Keys go by the focus and the page's state, which the last input may not have changed yet. */
void action_let_page_catch_up(struct execution *x);
/* Fails unless the command's `at:` points, now that their variables are in, make sense. */
int action_check_pointing(struct execution *x);

/* Call before the first input. False if the action is to be withheld: then send nothing. */
bool action_begin(struct execution *x, struct frame *frame);
/* Sends the queued input. AGAIN only if the guard stopped all of it before the page heard. */
enum attempt action_deliver(struct execution *x, struct input *input);
/* Stands the guard down, and waits for the handlers of what was sent. */
enum call_end action_disarm(struct execution *x, struct frame *frame);
/* Call before delivering, so that the question which confirms the action can be asked ahead. */
void action_will_confirm(struct execution *x, const char *ask, const struct element *element);
/*
 * Call before confirming a value, which the page may take back as it next renders. That costs two
 * frames, so amid a run of actions it is left to the checks that follow them.
 */
void action_await_rendering(struct execution *x);
/* Clicks an element once, by the command's `with:` and `at:`. It suits with_element(). */
enum attempt action_click(struct execution *x, struct look *look, const struct element *element,
			  void *unused);

/* An action that changes the world around every visitor's pages. */
int action_on_every_browser(struct execution *x,
			    void (*change)(struct browser *browser, const void *arg),
			    const void *arg);
/* Waits with a button or a finger down, for the command's `hold:`. */
enum call_end action_hold(struct execution *x, struct input *input);

/* After an action: waits for its announced dialog, and for any navigation that it started. */
int action_conclude(struct execution *x);
