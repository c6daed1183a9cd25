#include "browser/chrome/chrome.h"

void browser_tell(struct browser *browser, enum reach reach, const char *method, cJSON *params)
{
	AUTO_JSON cJSON *owned = params;

	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if ((reach & (frame->parent ? REACH_FRAMES : REACH_TABS)) &&
		    frame == frame_of_route(browser, frame->route))
			chrome_send_lasting(browser, frame->route, method, json_copy(owned));
	}
	for (struct web_worker *at = browser->workers; at && reach & REACH_WORKERS; at = at->next)
		browser_send(browser, at->id, method, json_copy(owned));
}

void standing_order(struct browser *browser, enum reach reach, const char *method, cJSON *params)
{
	if (!browser->standing)
		browser->standing = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->standing, json_build("{reach:%d, method:%s, params:%j}",
							   (int)reach, method, params));
	browser_tell(browser, reach, method, params);
}

void standing_apply(struct browser *browser, const char *session, enum reach kind)
{
	JSON_EACH (order, browser->standing) {
		if (json_int(order, "reach", 0) & (int)kind)
			chrome_send_lasting(browser, session, json_text(order, "method"),
					    json_copy(json_get(order, "params")));
	}
}
