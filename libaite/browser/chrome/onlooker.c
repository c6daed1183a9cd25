/* Chrome's events, as what a person has done. */
#include "browser/chrome/chrome.h"
#include "browser/tabs.h"

static const char BINDING[] = "aiteRecord";

static void add_binding(struct browser *browser, const char *session)
{
	browser_send(browser, session, "Runtime.addBinding",
		     json_build("{name:%s, executionContextName:'aite'}", BINDING));
}

static void hear_agent(struct browser *browser, const char *session, const cJSON *params)
{
	const struct onlooker *onlooker = browser->listener_arg;
	const char *payload = json_text(params, "payload");
	struct error unparsed;

	for (struct frame *frame = browser->frames; frame; frame = frame->next) {
		if (!frame->gone && text_equals(frame->session, session) &&
		    frame->agent_number == json_int(params, "executionContextId", -1))
			onlooker->on_notice(frame, json_parse(payload, strlen(payload), &unparsed),
					    true, onlooker->arg);
	}
}

static void hear_navigation(struct browser *browser, const cJSON *params)
{
	const struct onlooker *onlooker = browser->listener_arg;
	struct frame *frame = frame_find(browser, json_text(params, "frameId"));

	if (!frame || frame->parent)
		return;
	if (!frame->tab->sent_by_page)
		onlooker->on_departure(frame, json_text(params, "url"),
				       json_text(params, "navigationType"), onlooker->arg);
	frame->tab->sent_by_page = false;
}

static void listen(struct browser *browser, const char *session, const char *method,
		   const cJSON *params)
{
	const struct onlooker *onlooker = browser->listener_arg;
	struct frame *top = frame_of_session(browser, session);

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
	browser->listener = onlooker ? listen : NULL;
	browser->listener_arg = (void *)onlooker;
	if (onlooker)
		add_binding(browser, tab->session);
}
