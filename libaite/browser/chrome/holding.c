/*
 * A kept browser's tabs keep their size, focus and climate from one client to the next, on sessions
 * that aite-browser holds. A page would otherwise hear `resize` and `blur`, and close its lists.
 */
#include "browser/chrome/chrome.h"

enum {
	HOLDING_MS = 2000
};

static cJSON *held_tabs(const struct browser *browser)
{
	return json_get(json_get(browser->greeting, "lasting"), "tabs");
}

const char *chrome_route_for(const struct browser *browser, const char *route, const char *method)
{
	for (const struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (text_equals(tab->route, route) && text_starts(method, "Emulation.") &&
		    json_string(held_tabs(browser), tab->id))
			return json_text(held_tabs(browser), tab->id);
	}
	return route;
}

void chrome_send_lasting(struct browser *browser, const char *route, const char *method,
			 cJSON *params)
{
	browser_send(browser, chrome_route_for(browser, route, method), method, params);
}

void chrome_hold_tab(struct browser *browser, const struct tab *tab)
{
	const char *holder = json_string(json_get(browser->greeting, "lasting"), "route");
	int64_t deadline = clock_ms() + HOLDING_MS;
	AUTO_JSON cJSON *attached = NULL;

	if (browser->broker || !holder || json_get(held_tabs(browser), tab->id) ||
	    browser_call(browser, holder, "Target.attachToTarget",
			 json_build("{targetId:%s, flatten:true}", tab->id), deadline, &attached))
		return;
	json_set_string(held_tabs(browser), tab->id, json_text(attached, "sessionId"));
	/* What this client has set, it would undo for both as it leaves. */
	browser_send(browser, tab->route, "Emulation.clearDeviceMetricsOverride", NULL);
	browser_call(browser, tab->route, "Emulation.setFocusEmulationEnabled",
		     json_build("{enabled:false}"), deadline, NULL);
	tab_set_viewport(browser, tab);
	browser_call(browser, json_text(attached, "sessionId"),
		     "Emulation.setFocusEmulationEnabled", json_build("{enabled:true}"), deadline,
		     NULL);
}
