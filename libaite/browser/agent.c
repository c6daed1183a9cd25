#include "browser/agent.h"

#include "browser/foresight.h"
#include "browser/tabs.h"
#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 4 << 20
};

static cJSON *evaluation(const struct frame *frame, const char *code)
{
	return json_build(
		"{expression:%s, uniqueContextId:%s, returnByValue:true, awaitPromise:true}", code,
		frame->agent);
}

static char *asking(cJSON *question)
{
	AUTO_FREE char *text = json_print(question);

	cJSON_Delete(question);
	return xformat("answer(%s)", text);
}

static enum call_end evaluate(struct browser *browser, const struct frame *frame, const char *code,
			      int64_t deadline, cJSON **value)
{
	AUTO_JSON cJSON *result = NULL;

	if (!frame->agent || frame->gone)
		return browser_trouble(browser, GONE, "the page has gone");
	enum call_end outcome = browser_call(browser, frame->session, "Runtime.evaluate",
					     evaluation(frame, code), deadline, &result);
	const cJSON *thrown = json_get(json_get(result, "exceptionDetails"), "exception");
	if (thrown)
		return browser_trouble(browser, LOST, "aite's extension failed in the page: %s",
				       json_text(thrown, "description"));
	if (outcome == ANSWERED && value)
		*value = cJSON_DetachItemFromObjectCaseSensitive(json_get(result, "result"),
								 "value");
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

void agent_install(struct browser *browser, const struct tab *tab)
{
	AUTO_BUF struct buf source = {0};
	struct error unread; /* inject() meets it again, and reports it */

	if (!browser->has_extension && agent_read_source(&source, &unread) == 0)
		browser_send(browser, tab->session, "Page.addScriptToEvaluateOnNewDocument",
			     json_build("{source:%s, worldName:'aite'}", buf_text(&source)));
}

static enum call_end send_source(struct browser *browser, struct frame *frame, int64_t deadline)
{
	AUTO_BUF struct buf source = {0};
	struct error err;

	if (agent_read_source(&source, &err) < 0)
		return browser_trouble(browser, LOST, "%s", err.text);
	return evaluate(browser, frame, buf_text(&source), deadline, NULL);
}

/* For data: pages, Chrome's blank page, and a Chrome with no extensions. */
static enum call_end inject(struct browser *browser, struct frame *frame, int64_t deadline)
{
	AUTO_JSON cJSON *present = NULL;
	enum call_end outcome = ANSWERED;

	if (!frame->agent)
		outcome = browser_call(browser, frame->session, "Page.createIsolatedWorld",
				       json_build("{frameId:%s, worldName:'aite'}", frame->id),
				       deadline, NULL);
	AUTO_FREE char *world = frame->agent ? xstrdup(frame->agent) : NULL;
	if (outcome == ANSWERED)
		outcome = evaluate(browser, frame, "typeof answer === 'function'", deadline,
				   &present);
	if (outcome == ANSWERED && !cJSON_IsTrue(present) && text_equals(world, frame->agent))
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
	return inject(browser, frame, deadline);
}

enum call_end agent_ask(struct browser *browser, struct frame *frame, cJSON *question,
			int64_t deadline, cJSON **reply)
{
	AUTO_JSON cJSON *answer = NULL;

	if (json_is(browser->journal->rider, "agent", frame->agent))
		json_set(question, "rider", json_steal(&browser->journal->rider));
	agent_send_rider(browser);
	AUTO_FREE char *code = asking(question);
	enum call_end outcome = ensure_agent(browser, frame, deadline);
	foresight_begin(browser, frame);
	outcome = outcome ? outcome : evaluate(browser, frame, code, deadline, &answer);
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

	if (handle)
		browser_send_then(browser, frame->session, "Runtime.evaluate",
				  evaluation(frame, code), handle);
	else
		browser_send(browser, frame->session, "Runtime.evaluate", evaluation(frame, code));
}

static void ignore_reply(struct browser *browser, const char *session, const cJSON *result)
{
	(void)browser;
	(void)session;
	(void)result;
}

static void keep_told(struct browser *browser, const char *session, const cJSON *result)
{
	(void)session;
	journal_keep_told(browser->journal, json_get(json_get(result, "result"), "value"));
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

static enum call_end meet_child(struct browser *browser, const struct frame *parent,
				const struct frame *child, int64_t deadline)
{
	AUTO_JSON cJSON *owner = NULL;
	AUTO_JSON cJSON *resolved = NULL;
	enum call_end outcome =
		browser_call(browser, parent->session, "DOM.getFrameOwner",
			     json_build("{frameId:%s}", child->id), deadline, &owner);

	if (outcome == ANSWERED)
		outcome = browser_call(browser, parent->session, "DOM.resolveNode",
				       json_build("{backendNodeId:%j, executionContextId:%d}",
						  json_get(owner, "backendNodeId"),
						  parent->agent_number),
				       deadline, &resolved);
	if (outcome != ANSWERED)
		return outcome;
	return browser_call(
		browser, parent->session, "Runtime.callFunctionOn",
		json_build("{objectId:%s, functionDeclaration:%s, arguments:[{value:%s}]}",
			   json_text(json_get(resolved, "object"), "objectId"),
			   "function (id) { nameFrame(this, id); }", child->id),
		deadline, NULL);
}

enum call_end agent_meet_children(struct browser *browser, struct frame *frame, int64_t deadline)
{
	enum call_end outcome = ensure_agent(browser, frame, deadline);
	AUTO_FREE char *agent = outcome ? NULL : xstrdup(frame->agent);

	for (struct frame *child = browser->frames; child && !outcome; child = child->next) {
		if (child->gone || child->parent != frame || text_equals(child->named_to, agent))
			continue;
		outcome = meet_child(browser, frame, child, deadline);
		/* A frame with no owner has been removed, whether or not Chrome said so. */
		if (outcome == GONE && text_equals(frame->agent, agent))
			outcome = ANSWERED;
		replace_string(&child->named_to, agent);
	}
	return outcome;
}

enum call_end agent_object(struct browser *browser, struct frame *frame, int handle,
			   int64_t deadline, char **object)
{
	AUTO_FREE char *code = xformat("elementOf(%d)", handle);
	AUTO_JSON cJSON *result = NULL;
	enum call_end outcome = browser_call(browser, frame->session, "Runtime.evaluate",
					     json_build("{expression:%s, uniqueContextId:%s}", code,
							frame->agent ? frame->agent : ""),
					     deadline, &result);
	const char *id = json_string(json_get(result, "result"), "objectId");

	if (outcome == ANSWERED && !id)
		return browser_trouble(browser, GONE, "the element has gone");
	if (outcome == ANSWERED)
		*object = xstrdup(id);
	return outcome;
}
