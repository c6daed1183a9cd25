/* The one script that every new document is given, and that the next one replaces. */
#include "browser/chrome/chrome.h"
#include "browser/witness.h"

static void withdraw(struct browser *browser, const cJSON *given)
{
	browser_send(browser, json_text(given, "session"),
		     "Page.removeScriptToEvaluateOnNewDocument",
		     json_build("{identifier:%s}", json_text(given, "identifier")));
}

/* It may have been replaced before Chrome has said what it is called. */
static void on_given(struct browser *browser, const struct reply *reply)
{
	AUTO_JSON cJSON *given =
		json_build("{session:%j, identifier:%s}", json_get(reply->about, "session"),
			   json_text(reply->result, "identifier"));

	if (json_same_field(reply->about, browser->timekeeping, "serial"))
		json_append(browser->timekeeping, "given", json_steal(&given));
	else
		withdraw(browser, given);
}

void chrome_give_time(struct browser *browser, const char *session)
{
	const cJSON *question = json_get(browser->timekeeping, "question");

	if (!question)
		return;
	AUTO_FREE char *script = witness_asking(question);
	browser_send(browser, session, "Page.addScriptToEvaluateOnNewDocument",
		     json_build("{source:%s}", script));
	browser_then(browser, on_given,
		     json_build("{session:%s, serial:%j}", session,
				json_get(browser->timekeeping, "serial")));
}

void chrome_keep_time(struct browser *browser, const cJSON *question)
{
	AUTO_JSON cJSON *old = browser->timekeeping;

	browser->timekeeping =
		json_build("{question:%j, serial:%d}", question, json_int(old, "serial", 0) + 1);
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (frame == frame_of_route(browser, frame->route))
			chrome_give_time(browser, frame->route);
	}
	JSON_EACH (given, json_get(old, "given"))
		withdraw(browser, given);
}
