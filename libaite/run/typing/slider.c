/* Setting an ARIA slider with the keys that its pattern gives it. */
#include <math.h>

#include "run/failure.h"
#include "run/typing/typing.h"

enum {
	MOST_ROUNDS = 200,
	MOST_PRESSES_AT_ONCE = 50,
};

struct slider {
	double goal;
	double now;
	double min;
	double max;
};

/* The keys that raise and lower a slider, the longest strides first. */
static const char *const strides[][2] = {
	{"PageUp", "PageDown"},
	{"ArrowUp", "ArrowDown"},
	{"ArrowRight", "ArrowLeft"},
};

static int press(struct execution *x, struct typing *typing, struct slider *slider, const char *key,
		 int times)
{
	AUTO_JSON cJSON *range = NULL;

	while (times-- > 0)
		input_chord(&typing->input, key);
	if (typing_ask(x, typing, json_build("{ask:'range'}"), &range) < 0)
		return -1;
	slider->now = json_number(range, "now", NAN);
	slider->min = json_number(range, "min", NAN);
	slider->max = json_number(range, "max", NAN);
	return 0;
}

/*
 * Goes as near the goal as this pair of keys can. The first press measures their stride, and shows
 * which way they run: a slider may be upside down, or read from right to left.
 */
static int approach(struct execution *x, struct typing *typing, struct slider *slider,
		    const char *const keys[2])
{
	double times = 1;
	bool reversed = false;

	for (int round = 0; round < MOST_ROUNDS && times >= 1 && slider->now != slider->goal;
	     round++) {
		double from = slider->now;
		bool lowers = from > slider->goal;

		if (press(x, typing, slider, keys[lowers != reversed], (int)times) < 0)
			return -1;
		double stride = fabs(slider->now - from) / times;
		bool is_at_end = from == (lowers ? slider->max : slider->min);
		if (round == 0)
			reversed = stride > 0 ? lowers != (slider->now < from) : is_at_end;
		if (round == 0 && reversed && !(stride > 0))
			continue;
		if (!(stride > 0))
			break;
		times = fmin(floor(fabs(slider->goal - slider->now) / stride + 0.49),
			     MOST_PRESSES_AT_ONCE);
	}
	return 0;
}

int type_slider(struct execution *x, struct typing *typing)
{
	char *rest = NULL;
	struct slider slider = {.goal = strtod(typing->text, &rest)};

	if (rest == typing->text || *rest || !isfinite(slider.goal))
		return fail_at_limit(x,
				     "aite sets a slider by its number, and \"%s\" is none: "
				     "use `press ArrowRight` or `drag … by:`",
				     typing->text);
	if (press(x, typing, &slider, NULL, 0) < 0)
		return -1;
	if (isnan(slider.now))
		return fail_at_limit(x, "aite cannot read this slider, which has no aria-valuenow: "
					"use `press ArrowRight` or `drag … by:`");
	if (slider.now != slider.goal && (slider.goal == slider.min || slider.goal == slider.max) &&
	    press(x, typing, &slider, slider.goal == slider.min ? "Home" : "End", 1) < 0)
		return -1;
	for (size_t i = 0; i < COUNT_OF(strides); i++) {
		if (approach(x, typing, &slider, strides[i]) < 0)
			return -1;
	}
	input_chord(&typing->input, "Shift");
	return 0;
}
