/* Chrome's events, as what a person has done. */
#include "browser/chrome/chrome.h"

static const char BINDING[] = "aiteRecord";

static void add_binding(struct browser *browser, const char *session)
{
	browser_send(browser, session, "Runtime.addBinding",
		     json_build("{name:%s, executionContextName:'aite'}", BINDING));
}

static void hear_agent(struct browser *browser, const char *session, const cJSON *params)
{
	const struct onlooker *onlooker = browser->onlooker;
	const char *payload = json_text(params, "payload");
	struct frame *frame = chrome_sender(browser, session, params);
	struct error unparsed;

	if (frame && !frame->gone)
		onlooker->on_notice(frame, json_parse(payload, strlen(payload), &unparsed), true,
				    onlooker->arg);
}

static void hear_navigation(struct browser *browser, const cJSON *params)
{
	const struct onlooker *onlooker = browser->onlooker;
	struct frame *frame = frame_find(browser, json_text(params, "frameId"));

	if (!frame || frame->parent)
		return;
	if (!frame->tab->sent_by_page)
		onlooker->on_departure(frame, json_text(params, "url"),
				       json_text(params, "navigationType"), onlooker->arg);
	frame->tab->sent_by_page = false;
}

void chrome_tell_onlooker(struct browser *browser, const char *session, const char *method,
			  const cJSON *params)
{
	const struct onlooker *onlooker = browser->onlooker;
	struct frame *top = frame_of_route(browser, session);

	if (text_equals(method, "Target.attachedToTarget"))
		add_binding(browser, json_text(params, "sessionId"));
	else if (text_has_word("Page.frameStoppedLoading Page.documentOpened Page.frameAttached",
			       method))
		onlooker->on_documents(onlooker->arg);
	else if (text_equals(method, "Page.frameStartedNavigating"))
		hear_navigation(browser, params);
	else if (!top)
		return;
	else if (text_equals(method, "Runtime.bindingCalled") && json_is(params, "name", BINDING))
		hear_agent(browser, session, params);
	else if (text_equals(method, "Page.frameRequestedNavigation") &&
		 json_is(params, "frameId", top->tab->id) &&
		 json_is(params, "disposition", "currentTab"))
		top->tab->sent_by_page = true;
	else if (text_equals(method, "Page.frameNavigated") &&
		 json_is(json_get(params, "frame"), "id", top->tab->id))
		onlooker->on_notice(top, json_build("{arrived:true}"), false, onlooker->arg);
	else if (text_equals(method, "Page.javascriptDialogClosed"))
		onlooker->on_notice(top, json_build("{dialog:%j}", params), false, onlooker->arg);
}

void chrome_look_on(struct browser *browser, const struct tab *tab, const struct onlooker *onlooker)
{
	browser->onlooker = onlooker;
	if (onlooker)
		add_binding(browser, tab->route);
}
