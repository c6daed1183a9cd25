#include "browser/input.h"

#include "browser/call.h"
#include "browser/operations.h"

void input_queue(struct input *input, const char *method, cJSON *params)
{
	if (input->method)
		browser_send(input->browser, input->tab->route, input->method, input->params);
	input->method = method;
	input->params = params;
}

enum call_end input_finish(struct input *input, int64_t deadline)
{
	const char *method = input->method;

	input->method = NULL;
	if (!method)
		return ANSWERED;
	return browser_call(input->browser, input->tab->route, method, json_steal(&input->params),
			    deadline, NULL);
}

void input_move(struct input *input, struct point point)
{
	input->browser->can->use_mouse(input, point, NULL, 0);
}

void input_press(struct input *input, struct point point, const char *button, int count)
{
	input->button_down = true;
	input->browser->can->use_mouse(input, point, button, count);
}

void input_release(struct input *input, struct point point, const char *button, int count)
{
	input->button_down = false;
	input->browser->can->use_mouse(input, point, button, count);
}

void input_drag(struct input *input, const char *phase, struct point point, const cJSON *data,
		int modifiers)
{
	input->browser->can->drag(input, phase, point, data, modifiers);
}

void input_drag_files(struct input *input, const char *phase, struct point point,
		      const cJSON *files)
{
	AUTO_JSON cJSON *data = json_build("{files:%j}", files);

	input_drag(input, phase, point, data, 0);
}

void input_text(struct input *input, const char *text)
{
	input->browser->can->insert_text(input, text);
}

void input_touch(struct input *input, const struct point *point)
{
	input->browser->can->touch(input, point);
}

void input_compose(struct input *input, const char *text)
{
	input->browser->can->compose(input, text);
}
