/* Trusted input. Events are queued, and written together when the last one is waited for. */
#pragma once

#include "browser/browser.h"

enum modifier {
	MODIFIER_ALT = 1,
	MODIFIER_CONTROL = 2,
	MODIFIER_META = 4,
	MODIFIER_SHIFT = 8,
};

struct point {
	double x;
	double y;
};

struct key {
	char key[16];
	char code[16];
	int number; /* Windows' virtual key code, which pages read as keyCode */
	char text[8];
	bool shifted;
};

/* Starts with the browser and the tab. */
struct input {
	struct browser *browser;
	const struct tab *tab;
	int modifiers;
	bool button_down;
	/* The latest event is held back, to be the one that input_finish() waits for. */
	const char *method;
	cJSON *params;
};

/* For the protocols. Takes params. */
void input_queue(struct input *input, const char *method, cJSON *params);
/* Returns when the page has handled every queued event. */
enum call_end input_finish(struct input *input, int64_t deadline);

void input_move(struct input *input, struct point point);
/* `button` is "left" or "right"; `count` is 2 for the second click of a double one. */
void input_press(struct input *input, struct point point, const char *button, int count);
void input_release(struct input *input, struct point point, const char *button, int count);

/* `phase` is "dragEnter", "dragOver", "drop" or "dragCancel"; `data` is the journal's `dragged`. */
void input_drag(struct input *input, const char *phase, struct point point, const cJSON *data,
		int modifiers);
void input_drag_files(struct input *input, const char *phase, struct point point,
		      const cJSON *files);

/* A finger comes down there, or with NULL is lifted. */
void input_touch(struct input *input, const struct point *point);

/* Reads "Control+Shift", which the parser has checked. */
int modifiers_in(const char *text);
/* Presses or lets go of modifier keys until exactly these are held. */
void input_hold(struct input *input, int modifiers);
/* Fails unless input_chord() would know this key, such as "Enter" or "Control+a". */
int chord_check(const char *chord, struct error *err);
void input_chord(struct input *input, const char *chord);
/* One key press for each character. */
void input_keys(struct input *input, const char *text);
/* The text in one piece, as a paste or an input method gives it. */
void input_text(struct input *input, const char *text);
/* The text as an input method builds it up, a character at a time, and then commits it. */
void input_compose(struct input *input, const char *text);
