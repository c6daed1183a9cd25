/* What pages meet: the device, the locale, the place, the clock and the connection. */
#include "browser/chrome/chrome.h"

enum {
	ORDER_MS = 5000
};

char *chrome_product(struct browser *browser)
{
	AUTO_JSON cJSON *about = NULL;

	browser_order(browser, "Browser.getVersion", NULL, &about);
	return xstrdup(json_text(about, "product"));
}

void chrome_set_viewport(struct browser *browser, const struct tab *tab)
{
	bool upright = browser->height > browser->width;
	cJSON *metrics =
		json_build("{width:%d, height:%d, screenWidth:%d, screenHeight:%d,"
			   " deviceScaleFactor:%d, mobile:%b}",
			   browser->width, browser->height, browser->width, browser->height,
			   browser->density ? browser->density : 1, browser->density > 0);

	if (browser->density)
		json_set(metrics, "screenOrientation",
			 json_build("{type:%s, angle:%d}",
				    upright ? "portraitPrimary" : "landscapePrimary",
				    upright ? 0 : 90));
	chrome_send_lasting(browser, tab->route, "Emulation.setDeviceMetricsOverride", metrics);
}

/* Chrome as it is on Android. */
static void add_mobile_agent(struct browser *browser, cJSON *agent)
{
	AUTO_FREE char *product = chrome_product(browser);
	const char *slash = strchr(product, '/');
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

/* Nobody hears the answer to a standing order, so the zone is asked for once more. */
static enum call_end order_zone(struct browser *browser, const struct tab *tab, const char *zone)
{
	static const char method[] = "Emulation.setTimezoneOverride";
	AUTO_JSON cJSON *params = json_build("{timezoneId:%s}", zone);

	standing_order(browser, REACH_PAGES, method, json_copy(params));
	enum call_end end = browser_call(browser, chrome_route_for(browser, tab->route, method),
					 method, json_steal(&params), clock_ms() + ORDER_MS, NULL);
	return end == GONE && strstr(browser->trouble, "Invalid") ? GONE : ANSWERED;
}

enum call_end chrome_set_climate(struct browser *browser, const struct tab *tab,
				 const struct climate *climate)
{
	if (browser->density || climate->locale)
		order_identity(browser, climate->locale);
	if (climate->theme)
		standing_order(browser, REACH_PAGES, "Emulation.setEmulatedMedia",
			       json_build("{features:[{name:'prefers-color-scheme', value:%s}]}",
					  climate->theme));
	if (climate->slowdown)
		standing_order(browser, REACH_PAGES, "Emulation.setCPUThrottlingRate",
			       json_build("{rate:%d}", climate->slowdown));
	if (climate->location)
		standing_order(browser, REACH_TABS, "Emulation.setGeolocationOverride",
			       json_build("{latitude:%j, longitude:%j, accuracy:10}",
					  json_get(climate->location, "latitude"),
					  json_get(climate->location, "longitude")));
	return climate->zone ? order_zone(browser, tab, climate->zone) : ANSWERED;
}

enum call_end chrome_allow(struct browser *browser, const char *context, const char *permission)
{
	return browser_order(
		browser, "Browser.setPermission",
		json_build("{permission:{name:%s}, setting:'granted', browserContextId:%s}",
			   permission, *context ? context : NULL),
		NULL);
}

void chrome_set_offline(struct browser *browser, bool offline)
{
	standing_order(
		browser, REACH_ALL, "Network.emulateNetworkConditions",
		json_build("{offline:%b, latency:0, downloadThroughput:%d, uploadThroughput:%d}",
			   offline, -1, -1));
}
