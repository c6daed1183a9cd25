/* What pages meet: the device, the locale, the place, permissions and the connection. */
#include "browser/firefox/firefox.h"
#include "core/base/url.h"

void firefox_set_viewport(struct browser *browser, const struct tab *tab)
{
	browser_send(browser, tab->route, "browsingContext.setViewport",
		     json_build("{context:%s, viewport:{width:%d, height:%d}, devicePixelRatio:%d}",
				tab->id, browser->width, browser->height,
				browser->density ? browser->density : 1));
}

static void on_ordered(struct browser *browser, const struct reply *reply)
{
	if (reply->error && json_get(browser->firefox->contexts, reply->about->valuestring))
		firefox_cannot(browser, "give pages these surroundings: %s", reply->error);
}

void firefox_order_context(struct browser *browser, const cJSON *order, const char *context)
{
	cJSON *params = json_copy(json_get(order, "params"));

	json_set(params, "userContexts", json_build("[%s]", context));
	browser_send(browser, NULL, json_text(order, "method"), params);
	browser_then(browser, on_ordered, cJSON_CreateString(context));
}

void firefox_order(struct browser *browser, const char *method, cJSON *params)
{
	cJSON *standing = json_build("{method:%s, params:%J}", method, params);

	if (!browser->standing)
		browser->standing = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->standing, standing);
	JSON_EACH (context, browser->firefox->contexts)
		firefox_order_context(browser, standing, context->string);
}

/* Firefox as it is on Android. */
static void order_device(struct browser *browser)
{
	bool upright = browser->height > browser->width;
	long version = strtol(json_text(browser->greeting, "version"), NULL, 10);
	AUTO_FREE char *words =
		xformat("Mozilla/5.0 (Android 10; Mobile; rv:%ld.0) Gecko/%ld.0 Firefox/%ld.0",
			version, version, version);

	firefox_order(browser, "emulation.setUserAgentOverride",
		      json_build("{userAgent:%s}", words));
	firefox_order(
		browser, "emulation.setScreenSettingsOverride",
		json_build("{screenArea:{width:%d, height:%d}}", browser->width, browser->height));
	firefox_order(browser, "emulation.setScreenOrientationOverride",
		      json_build("{screenOrientation:{natural:'portrait', type:%s}}",
				 upright ? "portrait-primary" : "landscape-primary"));
}

enum call_end firefox_set_climate(struct browser *browser, const struct tab *tab,
				  const struct climate *climate)
{
	if (browser->density)
		order_device(browser);
	if (climate->theme)
		firefox_cannot(browser, "take a theme");
	if (climate->slowdown)
		firefox_cannot(browser, "slow its CPU");
	if (climate->locale)
		firefox_order(browser, "emulation.setLocaleOverride",
			      json_build("{locale:%s}", climate->locale));
	if (climate->location)
		firefox_order(browser, "emulation.setGeolocationOverride",
			      json_build("{coordinates:{latitude:%j, longitude:%j, accuracy:10}}",
					 json_get(climate->location, "latitude"),
					 json_get(climate->location, "longitude")));
	if (!climate->zone)
		return ANSWERED;
	enum call_end end = browser_order(
		browser, "emulation.setTimezoneOverride",
		json_build("{timezone:%s, userContexts:[%s]}", climate->zone, tab->context), NULL);
	if (end == ANSWERED)
		firefox_order(browser, "emulation.setTimezoneOverride",
			      json_build("{timezone:%s}", climate->zone));
	return end;
}

void firefox_set_offline(struct browser *browser, bool offline)
{
	firefox_order(browser, "emulation.setNetworkConditions",
		      json_build("{networkConditions:%J}",
				 offline ? json_build("{type:'offline'}") : cJSON_CreateNull()));
}

static cJSON *grant_of(const char *permission, const char *origin, const char *context)
{
	return json_build("{descriptor:{name:%s}, state:'granted', origin:%s, userContext:%s}",
			  permission, origin, context);
}

void firefox_grant(struct browser *browser, const struct tab *tab, const char *url)
{
	const cJSON *context = json_get(browser->firefox->contexts, tab->context);
	AUTO_FREE char *origin = url_origin(url);

	JSON_EACH (permission, text_starts(url, "http") ? json_get(context, "allowed") : NULL)
		browser_send(browser, NULL, "permissions.setPermission",
			     grant_of(permission->valuestring, origin, tab->context));
}

/* Firefox gives a permission to one origin, so each is given it as a frame sets out for it. */
enum call_end firefox_allow(struct browser *browser, const char *context, const char *permission)
{
	cJSON *known = json_get(browser->firefox->contexts, firefox_context(context));
	enum call_end end = browser_order(
		browser, "permissions.setPermission",
		grant_of(permission, "https://nowhere.invalid", firefox_context(context)), NULL);

	if (end == GONE)
		firefox_cannot(browser, "be given the permission '%s'", permission);
	else if (known)
		json_append(known, "allowed", cJSON_CreateString(permission));
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone)
			firefox_grant(browser, frame->tab, frame->url);
	}
	return end == GONE ? ANSWERED : end;
}
