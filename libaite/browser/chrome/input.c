/* The pointer, the keys and the touch screen, by the Input domain. */
#include "browser/chrome/chrome.h"

void chrome_use_mouse(struct input *input, struct point point, const char *button, int count)
{
	const char *type = !button              ? "mouseMoved"
			   : input->button_down ? "mousePressed"
						: "mouseReleased";
	int buttons = !input->button_down ? 0 : text_equals(button, "right") ? 2 : 1;

	input_queue(input, "Input.dispatchMouseEvent",
		    json_build("{type:%s, x:%f, y:%f, button:%s, buttons:%d, clickCount:%d,"
			       " modifiers:%d, force:%f}",
			       type, point.x, point.y,
			       button    ? button
			       : buttons ? "left"
					 : "none",
			       buttons, count, input->modifiers, buttons ? 0.5 : 0.0));
}

void chrome_use_key(struct input *input, const struct key *key, bool down)
{
	bool writes = down && *key->text && !(input->modifiers & ~MODIFIER_SHIFT);

	input_queue(input, "Input.dispatchKeyEvent",
		    json_build("{type:%s, key:%s, code:%s, windowsVirtualKeyCode:%d, text:%s,"
			       " modifiers:%d}",
			       !down    ? "keyUp"
			       : writes ? "keyDown"
					: "rawKeyDown",
			       key->key, key->code, key->number, writes ? key->text : NULL,
			       input->modifiers));
}

void chrome_drag(struct input *input, const char *phase, struct point point, const cJSON *data,
		 int modifiers)
{
	cJSON *whole = json_build("{items:[], dragOperationsMask:1}");

	json_merge(whole, data);
	input_queue(input, "Input.dispatchDragEvent",
		    json_build("{type:%s, x:%f, y:%f, data:%J, modifiers:%d}", phase, point.x,
			       point.y, whole, modifiers));
}

void chrome_insert_text(struct input *input, const char *text)
{
	input_queue(input, "Input.insertText", json_build("{text:%s}", text));
}

void chrome_touch(struct input *input, const struct point *point)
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

void chrome_compose(struct input *input, const char *text)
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
		chrome_insert_text(input, so_far);
		start = end;
		units = 0;
	}
}
