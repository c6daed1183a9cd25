#include "browser/events.h"

void events_hear(struct browser *browser, const cJSON *message)
{
	static const struct event_route *const tables[] = {traffic_events, frame_events, tab_events,
							   page_events, passkey_events};
	const char *method = json_text(message, "method");
	const char *session = json_text(message, "sessionId");
	const cJSON *params = json_get(message, "params");

	if (context_answers_blank(browser, session, method, params))
		return;
	for (size_t i = 0; i < COUNT_OF(tables); i++) {
		for (const struct event_route *route = tables[i]; route->method; route++) {
			if (text_equals(route->method, method))
				route->handle(browser, session, params);
		}
	}
	if (browser->listener)
		browser->listener(browser, session, method, params);
}
