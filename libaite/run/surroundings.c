#include "run/surroundings.h"

#include "browser/operations.h"
#include "core/base/file.h"
#include "language/script/moment.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/script_scan.h"
#include "run/visitor.h"

enum {
	CLOCK_MAX_BYTES = 1 << 20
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

static char *clock_script(struct execution *x)
{
	AUTO_FREE char *path = path_installed("share/aite/extension/witness/clock.js");
	AUTO_BUF struct buf source = {0};
	struct error err = {0};

	if (file_read(path, CLOCK_MAX_BYTES, &source, &err) == 0)
		return xformat("(() => {\n%s\nsetClock(%lld);\n})()", buf_text(&source),
			       (long long)x->clock_lead);
	fail_with_error(x, &err);
	return NULL;
}

static int read_clock(struct execution *x)
{
	struct error err = {0};
	AUTO_FREE char *time =
		variables_expand(&x->variables, json_text(wishes_of(x), "clock"), &err);
	int64_t start = 0;

	if (time && moment_parse(time, json_string(wishes_of(x), "zone"), &start)) {
		x->clock_lead = start - clock_wall_ms();
		return 0;
	}
	if (time)
		error_set(&err, EXIT_INVALID, "the clock cannot start at '%s'", time);
	return fail_with_error(x, &err);
}

static int order_clock(struct execution *x, struct browser *browser)
{
	if (json_get(wishes_of(x), "clock") && !x->clock_lead && read_clock(x) < 0)
		return -1;
	AUTO_FREE char *script = clock_script(x);
	if (!script)
		return -1;
	browser->can->preload(browser, script);
	return 0;
}

static void preload(struct browser *browser, const void *script)
{
	browser->can->preload(browser, script);
}

int command_clock(struct execution *x)
{
	x->clock_lead += (int64_t)json_number(x->options, "ms", 0);
	AUTO_FREE char *script = clock_script(x);
	return script ? action_on_every_browser(x, preload, script) : -1;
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
				  json_string(wishes, "zone"), json_get(wishes, "location")};

	if (browser->can->set_climate(browser, visitor->tab, &climate) == GONE)
		return refuse(x, browser, climate.zone);
	return json_get(wishes, "clock") || test_has_verb(x->test, "clock")
		       ? order_clock(x, browser)
		       : 0;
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

	if (!wishes && !test_has_verb(x->test, "clock"))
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
