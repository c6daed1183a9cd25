#include "run/surroundings.h"

#include "browser/standing.h"
#include "core/base/file.h"
#include "language/script/moment.h"
#include "run/action.h"
#include "run/commands.h"
#include "run/failure.h"
#include "run/script_scan.h"
#include "run/visitor.h"

enum {
	CLOCK_MAX_BYTES = 1 << 20,
	ORDER_MS = 5000,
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

/* Chrome as it is on Android. */
static void add_mobile_agent(struct browser *browser, cJSON *agent)
{
	AUTO_JSON cJSON *about = NULL;

	browser_order(browser, "Browser.getVersion", NULL, &about);
	const char *slash = strchr(json_text(about, "product"), '/');
	AUTO_FREE char *version =
		slash ? xstrndup(slash + 1, strcspn(slash + 1, ".")) : xstrdup("0");
	AUTO_FREE char *words =
		xformat("Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, "
			"like Gecko) Chrome/%s.0.0.0 Mobile Safari/537.36",
			version);
	json_set_string(agent, "userAgent", words);
	json_set_string(agent, "platform", "Linux armv81");
	json_set(
		agent, "userAgentMetadata",
		json_build(
			"{brands:[{brand:'Chromium', version:%s}], platform:'Android', mobile:true,"
			" platformVersion:'10', architecture:'', model:'K'}",
			version));
}

static void order_identity(struct browser *browser, const char *locale)
{
	AUTO_FREE char *languages =
		locale && strchr(locale, '-')
			? xformat("%s,%.*s", locale, (int)strcspn(locale, "-"), locale)
			: NULL;
	cJSON *agent =
		json_build("{userAgent:'', acceptLanguage:%s}", languages ? languages : locale);

	if (browser->density) {
		add_mobile_agent(browser, agent);
		standing_order(browser, REACH_PAGES, "Emulation.setTouchEmulationEnabled",
			       json_build("{enabled:true, maxTouchPoints:5}"));
	}
	standing_order(browser, REACH_ALL, "Network.setUserAgentOverride", agent);
	if (locale)
		standing_order(browser, REACH_PAGES, "Emulation.setLocaleOverride",
			       json_build("{locale:%s}", locale));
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

static cJSON *clock_order(const char *script)
{
	return json_build("{source:%s, runImmediately:true}", script);
}

static void order_workers_clock(struct browser *browser, const char *script)
{
	standing_order(browser, REACH_WORKERS, "Runtime.evaluate",
		       json_build("{expression:%s}", script));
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
	standing_order(browser, REACH_PAGES, "Page.addScriptToEvaluateOnNewDocument",
		       clock_order(script));
	order_workers_clock(browser, script);
	return 0;
}

int command_clock(struct execution *x)
{
	x->clock_lead += (int64_t)json_number(x->options, "ms", 0);
	AUTO_FREE char *script = clock_script(x);
	if (!script)
		return -1;
	AUTO_JSON cJSON *order = clock_order(script);
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next)
		order_workers_clock(visitor->browser, script);
	return action_on_every_page(x, REACH_PAGES, "Page.addScriptToEvaluateOnNewDocument", order);
}

static int order_browser(struct execution *x, struct browser *browser)
{
	const cJSON *wishes = wishes_of(x);
	const cJSON *place = json_get(wishes, "location");

	if (browser->density || json_get(wishes, "locale"))
		order_identity(browser, json_string(wishes, "locale"));
	if (json_get(wishes, "theme"))
		standing_order(browser, REACH_PAGES, "Emulation.setEmulatedMedia",
			       json_build("{features:[{name:'prefers-color-scheme', value:%s}]}",
					  json_text(wishes, "theme")));
	if (json_get(wishes, "zone"))
		standing_order(browser, REACH_PAGES, "Emulation.setTimezoneOverride",
			       json_build("{timezoneId:%s}", json_text(wishes, "zone")));
	if (place)
		standing_order(browser, REACH_TABS, "Emulation.setGeolocationOverride",
			       json_build("{latitude:%j, longitude:%j, accuracy:10}",
					  json_get(place, "latitude"),
					  json_get(place, "longitude")));
	return json_get(wishes, "clock") || test_has_verb(x->test, "clock")
		       ? order_clock(x, browser)
		       : 0;
}

static int refuse(struct execution *x, const struct browser *browser, const char *what)
{
	struct error err = {0};

	error_set(&err, EXIT_INVALID, "this Chrome does not know '%s': %s", what, browser->trouble);
	return fail_with_error(x, &err);
}

static int allow(struct execution *x, const struct visitor *visitor, const char *permission)
{
	const char *context = visitor_context_of(visitor);
	enum call_end end = browser_order(
		visitor->browser, "Browser.setPermission",
		json_build("{permission:{name:%s}, setting:'granted', browserContextId:%s}",
			   permission, *context ? context : NULL),
		NULL);

	return end == GONE ? refuse(x, visitor->browser, permission) : 0;
}

/* Nobody hears the answer to a standing order, so the zone is asked for once more. */
static int confirm_zone(struct execution *x, const struct visitor *visitor, const char *zone)
{
	enum call_end end = browser_call(
		visitor->browser, visitor->tab->session, "Emulation.setTimezoneOverride",
		json_build("{timezoneId:%s}", zone), clock_ms() + ORDER_MS, NULL);

	return end == GONE && strstr(visitor->browser->trouble, "Invalid")
		       ? refuse(x, visitor->browser, zone)
		       : 0;
}

int surroundings_apply(struct execution *x, const struct visitor *visitor)
{
	const cJSON *wishes = wishes_of(x);
	struct browser *browser = visitor->browser;

	if (!wishes && !test_has_verb(x->test, "clock"))
		return 0;
	browser->deep_state = true;
	if (!browser->surrounded && order_browser(x, browser) < 0)
		return -1;
	browser->surrounded = true;
	if (json_get(wishes, "zone") && confirm_zone(x, visitor, json_text(wishes, "zone")) < 0)
		return -1;
	if (json_get(wishes, "location") && allow(x, visitor, "geolocation") < 0)
		return -1;
	JSON_EACH (permission, json_get(wishes, "allow")) {
		if (allow(x, visitor, permission->valuestring) < 0)
			return -1;
	}
	return 0;
}
