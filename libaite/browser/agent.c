#include "browser/agent.h"

#include "browser/call.h"
#include "browser/foresight.h"
#include "browser/operations.h"
#include "browser/tabs.h"
#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 4 << 20
};

static char *asking(cJSON *question)
{
	AUTO_FREE char *text = json_print(question);

	cJSON_Delete(question);
	return xformat("typeof answer === 'function' ? answer(%s) : {noAgent: true}", text);
}

static enum call_end evaluate(struct browser *browser, const struct frame *frame, const char *code,
			      int64_t deadline, cJSON **value)
{
	AUTO_JSON cJSON *result = NULL;

	if (!frame->agent || frame->gone)
		return browser_trouble(browser, GONE, "the page has gone");
	browser->can->send_script(browser, frame, code, value != NULL);
	enum call_end outcome = browser_await(browser, frame->route, deadline, &result);
	const char *thrown = NULL;
	AUTO_JSON cJSON *given = browser->can->value_in(result, &thrown);
	if (thrown && !frame->agent)
		return browser_trouble(browser, GONE, "the page has gone");
	if (thrown)
		return browser_trouble(browser, LOST, "aite's extension failed in the page: %s",
				       thrown);
	if (outcome == ANSWERED && value)
		*value = json_steal(&given);
	return outcome;
}

int agent_read_source(struct buf *source, struct error *err)
{
	AUTO_FREE char *folder = path_installed("share/aite/extension");
	AUTO_FREE char *path = path_join(folder, "manifest.json");
	AUTO_JSON cJSON *manifest = file_read_json(path, SOURCE_MAX_BYTES, err);

	JSON_EACH (name, json_get(json_first(json_get(manifest, "content_scripts")), "js")) {
		AUTO_FREE char *file = path_join(folder, name->valuestring);

		if (file_read(file, SOURCE_MAX_BYTES, source, err) < 0)
			return -1;
	}
	return manifest ? 0 : -1;
}

/*
 * Chrome may run the source twice for one document, and keeps the world of a new tab or frame for
 * its first page. So the source declares nothing in the world, and starts once for each document.
 */
int agent_read_injected(struct buf *source, struct error *err)
{
	buf_add_text(source,
		     "(() => {\n'use strict';\nif (globalThis.agentOf === document) return;\n");
	if (agent_read_source(source, err) < 0)
		return -1;
	buf_add_text(source, "Object.assign(globalThis, "
			     "{agentOf: document, answer, elementOf, nameFrame});\n})();");
	return 0;
}

static enum call_end send_source(struct browser *browser, struct frame *frame, int64_t deadline)
{
	AUTO_BUF struct buf source = {0};
	struct error err;

	if (agent_read_injected(&source, &err) < 0)
		return browser_trouble(browser, LOST, "%s", err.text);
	return evaluate(browser, frame, buf_text(&source), deadline, NULL);
}

/* For data: pages, Chrome's blank page, and a Chrome with no extensions. */
static enum call_end inject(struct browser *browser, struct frame *frame, int64_t deadline)
{
	static const char probe[] = "({scriptless: matchMedia('(scripting: none)').matches,"
				    " present: typeof answer === 'function' &&"
				    " (globalThis.agentOf ?? document) === document})";
	AUTO_JSON cJSON *found = NULL;
	enum call_end outcome =
		frame->agent ? ANSWERED : browser->can->make_world(browser, frame, deadline);
	AUTO_FREE char *world = frame->agent ? xstrdup(frame->agent) : NULL;

	if (outcome == ANSWERED)
		outcome = evaluate(browser, frame, probe, deadline, &found);
	if (outcome == ANSWERED && json_bool(found, "scriptless"))
		outcome = browser->can->make_world(browser, frame, deadline);
	if (outcome == ANSWERED && !json_bool(found, "present") && text_equals(world, frame->agent))
		outcome = send_source(browser, frame, deadline);
	if (outcome == ANSWERED && !text_equals(world, frame->agent))
		return browser_trouble(browser, GONE, "the page has gone");
	frame->agent_ready |= outcome == ANSWERED;
	return outcome;
}

static enum call_end ensure_agent(struct browser *browser, struct frame *frame, int64_t deadline)
{
	if (frame->agent && frame->agent_ready)
		return ANSWERED;
	/* The extension's own agent arrives with the document. */
	if (frame->gone || !frame->loaded || frame_is_leaving(frame))
		return browser_trouble(browser, GONE, "the page is still loading");
	int document = frame->navigations;
	enum call_end outcome = inject(browser, frame, deadline);
	/* In a Chrome that has only just started, it may come later, and takes over. */
	bool taken_over = frame->navigations == document && frame->agent && frame->agent_ready;
	return outcome == GONE && taken_over ? ANSWERED : outcome;
}

static enum call_end put(struct browser *browser, struct frame *frame, const char *code,
			 int64_t deadline, cJSON **answer)
{
	enum call_end outcome = ensure_agent(browser, frame, deadline);

	foresight_begin(browser, frame);
	outcome = outcome ? outcome : evaluate(browser, frame, code, deadline, answer);
	if (!json_bool(*answer, "noAgent"))
		return outcome;
	frame->agent_ready = false;
	return browser_trouble(browser, GONE, "the page is still loading");
}

enum call_end agent_ask(struct browser *browser, struct frame *frame, cJSON *question,
			int64_t deadline, cJSON **reply)
{
	AUTO_JSON cJSON *answer = NULL;

	if (json_is(browser->journal->rider, "agent", frame->agent))
		json_set(question, "rider", json_steal(&browser->journal->rider));
	agent_send_rider(browser);
	AUTO_FREE char *code = asking(question);
	int document = frame->navigations;
	enum call_end outcome = put(browser, frame, code, deadline, &answer);
	/* Chrome makes the extension's world before its scripts run there. Nobody heard, then. */
	if (json_bool(answer, "noAgent") && frame->navigations == document) {
		json_free_indirect(&answer);
		outcome = put(browser, frame, code, deadline, &answer);
	}
	if (json_bool(answer, "noAgent"))
		return outcome;
	foresight_keep(browser, cJSON_DetachItemFromObjectCaseSensitive(answer, "ahead"));
	journal_keep_told(browser->journal, json_get(answer, "rider"));
	if (cJSON_IsObject(answer))
		json_set(answer, "rider", NULL);
	if (outcome == ANSWERED && reply)
		*reply = json_steal(&answer);
	return outcome;
}

enum call_end agent_load(struct browser *browser, struct frame *frame, const char *source,
			 int64_t deadline)
{
	AUTO_FREE char *code = xformat("%s\n;undefined", source);
	enum call_end outcome = ensure_agent(browser, frame, deadline);

	return outcome ? outcome : evaluate(browser, frame, code, deadline, NULL);
}

static void send_unheard(struct browser *browser, const struct frame *frame, cJSON *question,
			 reply_handler *handle)
{
	AUTO_FREE char *code = asking(question);

	browser->can->send_script(browser, frame, code, true);
	if (handle)
		browser_then(browser, handle, NULL);
}

static void ignore_reply(struct browser *browser, const struct reply *reply)
{
	(void)browser;
	(void)reply;
}

static void keep_told(struct browser *browser, const struct reply *reply)
{
	const char *thrown;
	AUTO_JSON cJSON *told = browser->can->value_in(reply->result, &thrown);

	journal_keep_told(browser->journal, told);
}

void agent_send_rider(struct browser *browser)
{
	struct journal *journal = browser->journal;
	AUTO_JSON cJSON *rider = json_steal(&journal->rider);

	for (struct frame *frame = browser->frames; rider && frame; frame = frame->next) {
		if (!frame->gone && frame->agent_ready && json_is(rider, "agent", frame->agent))
			send_unheard(browser, frame, json_steal(&rider), keep_told);
	}
}

void agent_ask_for_journal(struct browser *browser, struct frame *frame, cJSON *question)
{
	agent_send_rider(browser);
	json_set_string(question, "agent", frame->agent);
	browser->journal->rider = question;
}

/* Over the bridge when there is one, so that Chrome holding the pipe back delays no watch. */
void agent_watch(struct browser *browser, struct frame *frame, cJSON *question)
{
	if (!browser->bridge_up || !frame->agent_portable) {
		send_unheard(browser, frame, question, NULL);
		return;
	}
	if (!frame->port) {
		frame->port = text_random(12);
		send_unheard(browser, frame, json_build("{ask:'introduce', name:%s}", frame->port),
			     ignore_reply);
	}
	AUTO_JSON cJSON *envelope = json_build("{id:%d, to:%s, question:%J}", ++browser->last_id,
					       frame->port, question);
	AUTO_FREE char *text = json_print(envelope);
	channel_queue(&browser->channel, LINE_AGENT, text);
}

enum call_end agent_meet_children(struct browser *browser, struct frame *frame, int64_t deadline)
{
	enum call_end outcome = ensure_agent(browser, frame, deadline);
	AUTO_FREE char *agent = outcome ? NULL : xstrdup(frame->agent);

	for (struct frame *child = browser->frames; child && !outcome; child = child->next) {
		if (child->gone || child->parent != frame || text_equals(child->named_to, agent))
			continue;
		outcome = browser->can->name_frame(browser, frame, child, deadline);
		/* A frame with no owner has been removed, whether or not Chrome said so. */
		if (outcome == GONE && text_equals(frame->agent, agent))
			outcome = ANSWERED;
		replace_string(&child->named_to, agent);
	}
	return outcome;
}
