#include "browser/standing.h"

#include "browser/tabs.h"

void browser_tell(struct browser *browser, enum reach reach, const char *method, cJSON *params)
{
	AUTO_JSON cJSON *owned = params;

	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if ((reach & (frame->parent ? REACH_FRAMES : REACH_TABS)) &&
		    frame == frame_of_session(browser, frame->session))
			browser_send(browser, frame->session, method, json_copy(owned));
	}
	JSON_EACH (worker, reach & REACH_WORKERS ? browser->workers : NULL)
		browser_send(browser, worker->string, method, json_copy(owned));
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
			browser_send(browser, session, json_text(order, "method"),
				     json_copy(json_get(order, "params")));
	}
}
