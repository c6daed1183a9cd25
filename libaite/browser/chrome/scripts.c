/* Scripts in the agent's world, and in workers. */
#include "browser/agent.h"
#include "browser/chrome/chrome.h"

void chrome_send_script(struct browser *browser, const struct frame *frame, const char *code,
			bool has_value)
{
	browser_send(
		browser, frame->route, "Runtime.evaluate",
		json_build(
			"{expression:%s, uniqueContextId:%s, returnByValue:%b, awaitPromise:true}",
			code, frame->agent, has_value));
}

void chrome_ask_worker(struct browser *browser, const struct web_worker *worker,
		       const char *expression)
{
	browser_send(
		browser, worker->id, "Runtime.evaluate",
		json_build("{expression:%s, returnByValue:true, awaitPromise:true}", expression));
}

cJSON *chrome_value_in(cJSON *result, const char **thrown)
{
	const cJSON *exception = json_get(json_get(result, "exceptionDetails"), "exception");

	*thrown = exception ? json_text(exception, "description") : NULL;
	return exception ? NULL
			 : cJSON_DetachItemFromObjectCaseSensitive(json_get(result, "result"),
								   "value");
}

void chrome_install_agent(struct browser *browser, const struct tab *tab)
{
	AUTO_BUF struct buf source = {0};
	struct error unread; /* the first question meets it again, and reports it */

	if (!browser->has_extension && agent_read_injected(&source, &unread) == 0)
		browser_send(browser, tab->route, "Page.addScriptToEvaluateOnNewDocument",
			     json_build("{source:%s, worldName:'aite'}", buf_text(&source)));
}

/* A world with a policy of its own has timers and listeners where the page may run no script. */
enum call_end chrome_make_world(struct browser *browser, struct frame *frame, int64_t deadline)
{
	return browser_call(
		browser, frame->route, "Page.createIsolatedWorld",
		json_build("{frameId:%s, worldName:'aite', contentSecurityPolicy:''}", frame->id),
		deadline, NULL);
}

enum call_end chrome_name_frame(struct browser *browser, const struct frame *parent,
				const struct frame *child, int64_t deadline)
{
	AUTO_JSON cJSON *owner = NULL;
	AUTO_JSON cJSON *resolved = NULL;
	enum call_end outcome =
		browser_call(browser, parent->route, "DOM.getFrameOwner",
			     json_build("{frameId:%s}", child->id), deadline, &owner);

	if (outcome == ANSWERED)
		outcome = browser_call(browser, parent->route, "DOM.resolveNode",
				       json_build("{backendNodeId:%j, executionContextId:%d}",
						  json_get(owner, "backendNodeId"),
						  parent->agent_number),
				       deadline, &resolved);
	if (outcome != ANSWERED)
		return outcome;
	return browser_call(
		browser, parent->route, "Runtime.callFunctionOn",
		json_build("{objectId:%s, functionDeclaration:%s, arguments:[{value:%s}]}",
			   json_text(json_get(resolved, "object"), "objectId"),
			   "function (id) { nameFrame(this, id); }", child->id),
		deadline, NULL);
}

static enum call_end find_object(struct browser *browser, struct frame *frame, int handle,
				 int64_t deadline, char **object)
{
	AUTO_FREE char *code = xformat("elementOf(%d)", handle);
	AUTO_JSON cJSON *result = NULL;
	enum call_end outcome = browser_call(browser, frame->route, "Runtime.evaluate",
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

enum call_end chrome_give_files(struct browser *browser, struct frame *frame, int handle,
				const cJSON *files, int64_t deadline)
{
	const cJSON *chooser = frame ? NULL : json_get(browser->journal->chooser, "input");
	AUTO_FREE char *object = NULL;
	enum call_end end =
		frame ? find_object(browser, frame, handle, deadline, &object) : ANSWERED;

	if (end != ANSWERED)
		return end;
	return browser_call(browser, frame ? frame->route : json_text(chooser, "session"),
			    "DOM.setFileInputFiles",
			    json_build("{objectId:%s, backendNodeId:%j, files:%j}", object,
				       json_get(chooser, "node"), files),
			    deadline, NULL);
}

/* Only the console's getEventListeners() can tell. It lists the page's own, and not the agent's. */
bool chrome_waits_for_load(struct browser *browser, const struct frame *frame, int64_t deadline)
{
	static const char question[] =
		"[window, document, ...[...document.images].filter((image) => !image.complete)]"
		".map(getEventListeners).flatMap((on) => [on.load, on.pageshow, "
		"on.readystatechange])"
		".flat().some((heard) => heard && !heard.listener.isWitness)";
	AUTO_JSON cJSON *reply = NULL;

	browser_call(browser, frame->route, "Runtime.evaluate",
		     json_build("{expression:%s, includeCommandLineAPI:true}", question), deadline,
		     &reply);
	return !cJSON_IsFalse(json_get(json_get(reply, "result"), "value"));
}
