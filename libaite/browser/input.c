#include "browser/input.h"

void input_queue(struct input *input, const char *method, cJSON *params)
{
	if (input->method)
		browser_send(input->browser, input->tab->session, input->method, input->params);
	input->method = method;
	input->params = params;
}

enum call_end input_finish(struct input *input, int64_t deadline)
{
	const char *method = input->method;

	input->method = NULL;
	if (!method)
		return ANSWERED;
	return browser_call(input->browser, input->tab->session, method, json_steal(&input->params),
			    deadline, NULL);
}

static void mouse(struct input *input, const char *type, struct point point, const char *button,
		  int count)
{
	int buttons = !input->button_down ? 0 : text_equals(button, "right") ? 2 : 1;

	input_queue(input, "Input.dispatchMouseEvent",
		    json_build("{type:%s, x:%f, y:%f, button:%s, buttons:%d, clickCount:%d,"
			       " modifiers:%d, force:%f}",
			       type, point.x, point.y, button, buttons, count, input->modifiers,
			       buttons ? 0.5 : 0.0));
}

void input_move(struct input *input, struct point point)
{
	mouse(input, "mouseMoved", point, input->button_down ? "left" : "none", 0);
}

void input_press(struct input *input, struct point point, const char *button, int count)
{
	input->button_down = true;
	mouse(input, "mousePressed", point, button, count);
}

void input_release(struct input *input, struct point point, const char *button, int count)
{
	input->button_down = false;
	mouse(input, "mouseReleased", point, button, count);
}

void input_drag(struct input *input, const char *phase, struct point point, const cJSON *data,
		int modifiers)
{
	input_queue(input, "Input.dispatchDragEvent",
		    json_build("{type:%s, x:%f, y:%f, data:%j, modifiers:%d}", phase, point.x,
			       point.y, data, modifiers));
}

void input_drag_files(struct input *input, const char *phase, struct point point,
		      const cJSON *files)
{
	AUTO_JSON cJSON *data = json_build("{items:[], files:%j, dragOperationsMask:1}", files);

	input_drag(input, phase, point, data, 0);
}

void input_text(struct input *input, const char *text)
{
	input_queue(input, "Input.insertText", json_build("{text:%s}", text));
}

void input_touch(struct input *input, const struct point *point)
{
	input_queue(input, "Input.dispatchTouchEvent",
		    json_build("{type:%s, touchPoints:[%J], modifiers:%d}",
			       point ? "touchStart" : "touchEnd",
			       point ? json_build("{x:%f, y:%f}", point->x, point->y) : NULL,
			       input->modifiers));
}

/* While an input method has the keys, each of them reads as "Process". */
static void process_key(struct input *input, const char *type)
{
	input_queue(input, "Input.dispatchKeyEvent",
		    json_build("{type:%s, key:'Process', windowsVirtualKeyCode:229}", type));
}

void input_compose(struct input *input, const char *text)
{
	enum {
		LONGEST_COMPOSITION = 32
	};
	const char *start = text;
	int units = 0; /* of UTF-16 */

	for (const char *end = text; *end;) {
		units += text_next(&end) > 0xFFFF ? 2 : 1;
		AUTO_FREE char *so_far = xstrndup(start, (size_t)(end - start));

		process_key(input, "rawKeyDown");
		input_queue(input, "Input.imeSetComposition",
			    json_build("{text:%s, selectionStart:%d, selectionEnd:%d}", so_far,
				       units, units));
		process_key(input, "keyUp");
		if (*end && units < LONGEST_COMPOSITION)
			continue;
		input_text(input, so_far);
		start = end;
		units = 0;
	}
}
