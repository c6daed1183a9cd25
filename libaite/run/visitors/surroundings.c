#include "run/visitors/surroundings.h"

#include "browser/operations.h"
#include "language/script/moment.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/settling/page_time.h"
#include "run/visitors/visitor.h"

enum {
	SLOW_CPU_TIMES = 6
};

static const struct device {
	const char *name;
	int width;
	int height;
	int density;
} devices[] = {
	{"phone", 390, 844, 3},
	{"tablet", 820, 1180, 2},
	{NULL, 1280, 720, 0},
};

static const cJSON *wishes_of(const struct execution *x)
{
	return json_get(x->test, "surroundings");
}

void surroundings_size(const struct execution *x, struct browser *browser)
{
	const cJSON *viewport = json_get(x->test, "viewport");
	const struct device *device = devices;

	while (device->name && !json_is(wishes_of(x), "device", device->name))
		device++;
	browser->width = json_int(viewport, "width", device->width);
	browser->height = json_int(viewport, "height", device->height);
	browser->density = device->density;
}

static int read_clock(struct execution *x)
{
	struct error err = {0};
	AUTO_FREE char *time =
		variables_expand(&x->variables, json_text(wishes_of(x), "clock"), &err);
	int64_t start = 0;

	if (time && moment_parse(time, json_string(wishes_of(x), "zone"), &start)) {
		x->settling.clock_offset = start - clock_wall_ms();
		return 0;
	}
	if (time)
		error_set(&err, EXIT_INVALID, "the clock cannot start at '%s'", time);
	return fail_with_error(x, &err);
}

int command_clock(struct execution *x)
{
	struct tab *tab = visitor_tab(x);

	if (tab && !action_begin(x, tab->main))
		return 0;
	enum call_end end = page_time_jump(x, json_number(x->options, "ms", 0));
	if (end == ANSWERED && tab)
		end = action_disarm(x, tab->main);
	return end ? fail_with_call(x, end) : 0;
}

static int refuse(struct execution *x, const struct browser *browser, const char *what)
{
	struct error err = {0};

	error_set(&err, EXIT_INVALID, "this Chrome does not know '%s': %s", what, browser->trouble);
	return fail_with_error(x, &err);
}

static int order_browser(struct execution *x, const struct visitor *visitor)
{
	const cJSON *wishes = wishes_of(x);
	struct browser *browser = visitor->browser;
	struct climate climate = {json_string(wishes, "locale"), json_string(wishes, "theme"),
				  json_string(wishes, "zone"), json_get(wishes, "location"),
				  json_get(wishes, "cpu") ? SLOW_CPU_TIMES : 0};

	if (browser->can->set_climate(browser, visitor->tab, &climate) == GONE)
		return refuse(x, browser, climate.zone);
	return 0;
}

static int allow(struct execution *x, const struct visitor *visitor, const char *permission)
{
	struct browser *browser = visitor->browser;

	return browser->can->allow(browser, visitor_context_of(visitor), permission) == GONE
		       ? refuse(x, browser, permission)
		       : 0;
}

int surroundings_apply(struct execution *x, const struct visitor *visitor)
{
	const cJSON *wishes = wishes_of(x);
	struct browser *browser = visitor->browser;

	if (json_get(wishes, "clock") && !x->settling.clock_offset && read_clock(x) < 0)
		return -1;
	page_time_keep(x, browser);
	if (!wishes)
		return 0;
	browser->deep_state = true;
	if (!browser->surrounded && order_browser(x, visitor) < 0)
		return -1;
	browser->surrounded = true;
	if (json_get(wishes, "location") && allow(x, visitor, "geolocation") < 0)
		return -1;
	JSON_EACH (permission, json_get(wishes, "allow")) {
		if (allow(x, visitor, permission->valuestring) < 0)
			return -1;
	}
	return 0;
}
