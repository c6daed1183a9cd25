/* One `type` command, and the ways in which different fields take their text. */
#pragma once

#include "run/action.h"

struct typing {
	const char *text;
	bool confirms;
	bool replaces; /* neither append: nor caret: */
	bool sent;
	const cJSON *account; /* the agent's, of the field; valid while the keys are sent */
	struct element field;
	char *wanted; /* what the field should hold afterwards */
	char *parted; /* or this, where what an editor held ended in a space or a line break */
	struct input input;
};

/* Each leaves its last input queued, for action_deliver(). They return -1 after fail(). */
typedef int typing_way(struct execution *x, struct typing *typing);

typing_way type_text;     /* a text field or a rich-text editor */
typing_way type_code;     /* a code editor */
typing_way type_segments; /* the parts of a date, or the boxes of a code */
typing_way type_slider;
typing_way type_whole; /* a native picker */

/* Sends what is queued, then takes a question about the field. `reply` may be NULL. */
int typing_ask(struct execution *x, struct typing *typing, cJSON *question, cJSON **reply);
/* Sends what is queued, and gives the page a frame to answer it, as a person's pace would. */
int typing_pause(struct execution *x, struct typing *typing);
/* The command's text, by keys or as `keys:` says. */
int typing_send(struct execution *x, struct typing *typing);
int typing_paste(struct execution *x, struct typing *typing, const char *text);
