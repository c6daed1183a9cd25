/* The agent's sandbox, and what runs there. An element's id is "FRAME SHARED-ID". */
#include "browser/agent.h"
#include "browser/firefox/interpreter.h"
#include "core/base/file.h"

enum {
	SOURCE_MAX_BYTES = 1 << 20
};

static const char SANDBOX[] = "aite";

int scripts_preload(struct interpreter *self, struct error *err)
{
	AUTO_BUF struct buf agent = {0};
	AUTO_FREE char *own = path_installed("share/aite/extension/firefox/agent.js");

	buf_add_text(&agent, "(channel) => {\n'use strict';\nif (globalThis.aiteNotice) return;\n"
			     "globalThis.aiteNotice = channel;\n");
	if (agent_read_source(&agent, err) < 0 || file_read(own, SOURCE_MAX_BYTES, &agent, err) < 0)
		return -1;
	buf_add_text(&agent, "return location.href;\n}");
	self->agent = json_build(
		"{functionDeclaration:%s, arguments:[{type:'channel', value:{channel:'notice'}}]}",
		agent.data);
	cJSON *preload = json_copy(self->agent);
	json_set_string(preload, "sandbox", SANDBOX);
	bidi_tell(self, "script.addPreloadScript", preload);
	return 0;
}

static void on_added(const struct call *call, const cJSON *result, const char *error)
{
	cJSON *scripts = json_get(call->self->contexts, user_context(call));

	if (scripts && !error)
		json_set_string(scripts, json_text(call->params, "source"),
				json_text(result, "script"));
	call_conclude(call, error, NULL);
}

/* For the whole context: nothing holds a pop-up back until it has been given its own. */
static void add_script(const struct call *call)
{
	struct interpreter *self = call->self;
	const char *source = json_text(call->params, "source");
	AUTO_FREE char *function = xformat("() => {\n%s\n}", source);

	if (!json_get(self->contexts, user_context(call)))
		json_set(self->contexts, user_context(call), cJSON_CreateObject());
	/* The one script for another world is the agent, which every page here has already. */
	if (json_get(call->params, "worldName") ||
	    json_get(json_get(self->contexts, user_context(call)), source)) {
		call_answer(call, NULL);
		return;
	}
	JSON_EACH (frame, self->frames) {
		if (json_is(frame, "context", user_context(call)) &&
		    !json_is(frame, "url", "about:blank"))
			bidi_tell(self, "script.callFunction",
				  json_build("{functionDeclaration:%s, target:{context:%s},"
					     " awaitPromise:false}",
					     function, frame->string));
	}
	bidi_send(call, "script.addPreloadScript",
		  json_build("{functionDeclaration:%s, userContexts:[%s]}", function,
			     user_context(call)),
		  on_added);
	bidi_hold_later_calls(self);
}

void frame_announce_world(struct interpreter *self, const cJSON *frame)
{
	if (json_get(frame, "realm"))
		announce(self, frame, "Runtime.executionContextCreated",
			 json_build("{context:{id:%j, uniqueId:%s, name:'aite', origin:'',"
				    " auxData:{type:'isolated', frameId:%s}}}",
				    json_get(frame, "world"), json_text(frame, "realm"),
				    frame->string));
}

static void meet_realm(struct interpreter *self, cJSON *frame, const char *realm)
{
	if (!frame || !realm || json_is(frame, "realm", realm))
		return;
	json_set_string(frame, "realm", realm);
	json_set_number(frame, "world", ++self->last_world);
	frame_announce_world(self, frame);
}

/* A new document has its agent already, and gives no address. */
static void on_revived(const struct call *call, const cJSON *result, const char *error)
{
	cJSON *frame = frame_known(call->self, json_text(call->params, "frameId"));
	const char *url = json_string(json_get(result, "result"), "value");

	if (error || !frame || !url)
		return;
	frame_commit(call->self, frame, url, json_text(result, "realm"), false);
	meet_realm(call->self, frame, json_text(result, "realm"));
	frame_announce_load(call->self, frame);
}

/* A page from the back/forward cache raises none of a load's events, and has lost its agent. */
static void revive(struct interpreter *self, const cJSON *frame)
{
	AUTO_JSON cJSON *errand = json_build("{params:{frameId:%s}}", frame->string);
	cJSON *params = json_build("{target:{context:%s, sandbox:%s}, awaitPromise:false}",
				   frame->string, SANDBOX);

	json_merge(params, self->agent);
	bidi_send(&(struct call){self, errand, NULL, NULL}, "script.callFunction", params,
		  on_revived);
}

static void on_realm(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_known(self, json_text(params, "context"));

	if (json_is(params, "sandbox", SANDBOX))
		meet_realm(self, frame, json_text(params, "realm"));
	else if (json_get(frame, "coming") &&
		 !json_is(frame, "asked_for", json_text(frame, "coming")))
		revive(self, frame);
}

static cJSON *frame_of_realm(struct interpreter *self, const char *realm)
{
	JSON_EACH (frame, self->frames) {
		if (json_is(frame, "realm", realm))
			return frame;
	}
	return NULL;
}

static void on_realm_gone(struct interpreter *self, const cJSON *params)
{
	cJSON *frame = frame_of_realm(self, json_text(params, "realm"));

	if (!frame)
		return;
	json_set(frame, "realm", NULL);
	announce(self, frame, "Runtime.executionContextDestroyed",
		 json_build("{executionContextUniqueId:%s}", json_text(params, "realm")));
}

static void on_world(const struct call *call, const cJSON *result, const char *error)
{
	meet_realm(call->self, frame_known(call->self, json_text(call->params, "frameId")),
		   json_string(result, "realm"));
	call_conclude(call, error, NULL);
}

static void run_in_sandbox(const struct call *call, const char *frame, const char *expression,
			   bidi_handler *then)
{
	bidi_send(call, "script.evaluate",
		  json_build("{expression:%s, target:{context:%s, sandbox:%s}, awaitPromise:true,"
			     " serializationOptions:{maxDomDepth:%d}}",
			     expression, frame, SANDBOX, 0),
		  then);
}

static void make_world(const struct call *call)
{
	run_in_sandbox(call, json_text(call->params, "frameId"), "0", on_world);
}

static cJSON *parsed(const cJSON *remote)
{
	const char *text = json_text(remote, "value");
	struct error malformed;

	return json_parse(text, strlen(text), &malformed);
}

static bool is_question(const struct call *call)
{
	return text_starts(json_text(call->params, "expression"), "answer(");
}

static void on_evaluated(const struct call *call, const cJSON *result, const char *error)
{
	const cJSON *remote = json_get(result, "result");
	const cJSON *frame = frame_of_realm(call->self, json_text(call->params, "uniqueContextId"));
	const cJSON *thrown = json_get(result, "exceptionDetails");
	AUTO_FREE char *element =
		frame && json_string(remote, "sharedId")
			? xformat("%s %s", frame->string, json_text(remote, "sharedId"))
			: NULL;

	if (error || !frame || !json_is(result, "realm", json_text(frame, "realm")))
		call_refuse(call, error ? error : "the page has gone");
	else if (thrown)
		call_answer(call, json_build("{exceptionDetails:{exception:{description:%s}}}",
					     json_text(thrown, "text")));
	else
		call_answer(call,
			    json_build("{result:{value:%J, objectId:%s}}",
				       is_question(call) ? parsed(remote)
							 : json_copy(json_get(remote, "value")),
				       element));
}

/* As text, since BiDi's own form of an object is large, and leaves out what it meets twice. */
static void evaluate(const struct call *call)
{
	const char *realm = json_string(call->params, "uniqueContextId");
	const char *expression = json_text(call->params, "expression");
	AUTO_FREE char *wrapped = xformat("(async () => JSON.stringify(await %s))()", expression);

	if (!realm) {
		bidi_send(call, "script.evaluate",
			  json_build("{expression:%s, target:{context:%s}, awaitPromise:false,"
				     " userActivation:true}",
				     expression, call->tab->string),
			  NULL);
		return;
	}
	bidi_send(call, "script.evaluate",
		  json_build("{expression:%s, target:{realm:%s}, awaitPromise:true,"
			     " serializationOptions:{maxDomDepth:%d}}",
			     is_question(call) ? wrapped : expression, realm, 0),
		  on_evaluated);
}

static void on_measured(const struct call *call, const cJSON *result, const char *error)
{
	call_conclude(call, error,
		      json_build("{cssLayoutViewport:%J}", parsed(json_get(result, "result"))));
}

static void measure(const struct call *call)
{
	run_in_sandbox(call, call->tab->string,
		       "JSON.stringify({pageX: scrollX, pageY: scrollY, clientWidth: innerWidth,"
		       " clientHeight: innerHeight})",
		       on_measured);
}

static void on_owner(const struct call *call, const cJSON *result, const char *error)
{
	const cJSON *frame = frame_known(call->self, json_text(call->params, "frameId"));
	AUTO_FREE char *element =
		xformat("%s %s", json_text(frame, "parent"),
			json_text(json_first(json_get(result, "nodes")), "sharedId"));

	call_conclude(call, error, json_build("{backendNodeId:%s}", element));
}

static void find_owner(const struct call *call)
{
	const char *id = json_text(call->params, "frameId");

	bidi_send(call, "browsingContext.locateNodes",
		  json_build("{context:%s, locator:{type:'context', value:{context:%s}}}",
			     json_text(frame_known(call->self, id), "parent"), id),
		  on_owner);
}

static void resolve(const struct call *call)
{
	call_answer(call,
		    json_build("{object:{objectId:%j}}", json_get(call->params, "backendNodeId")));
}

static char *frame_in(const char *element)
{
	return xstrndup(element, strcspn(element, " "));
}

static cJSON *reference_in(const char *element)
{
	return json_build("{sharedId:%s}", strchr(element, ' ') ? strchr(element, ' ') + 1 : "");
}

static void call_on(const struct call *call)
{
	const char *element = json_text(call->params, "objectId");
	AUTO_FREE char *frame = frame_in(element);

	bidi_send(call, "script.callFunction",
		  json_build(
			  "{functionDeclaration:%j, this:%J, arguments:[{type:'string', value:%j}],"
			  " target:{context:%s, sandbox:%s}, awaitPromise:false}",
			  json_get(call->params, "functionDeclaration"), reference_in(element),
			  json_get(json_first(json_get(call->params, "arguments")), "value"), frame,
			  SANDBOX),
		  NULL);
}

static void set_files(const struct call *call)
{
	const char *element = json_text(
		call->params, json_get(call->params, "objectId") ? "objectId" : "backendNodeId");
	AUTO_FREE char *frame = frame_in(element);

	bidi_send(call, "input.setFiles",
		  json_build("{context:%s, element:%J, files:%j}", frame, reference_in(element),
			     json_get(call->params, "files")),
		  NULL);
}

static void add_binding(const struct call *call)
{
	call_conclude(call, NULL, NULL);
	if (!json_is(call->params, "name", "aiteNotice"))
		announce_unsupported(call->self, "be recorded");
}

static void on_notice(struct interpreter *self, const cJSON *params)
{
	const cJSON *source = json_get(params, "source");
	cJSON *frame = frame_known(self, json_text(source, "context"));
	AUTO_JSON cJSON *notice = parsed(json_get(params, "data"));

	if (!frame)
		return;
	if (json_is(notice, "firefox", "drag"))
		announce_unsupported(self,
				     "finish a drag that the browser itself carries (draggable)");
	else if (json_is(notice, "firefox", "leaving") &&
		 json_is(frame, "realm", json_text(source, "realm")))
		announce(self, frame, "Page.frameRequestedNavigation",
			 json_build("{frameId:%s, disposition:'currentTab'}", frame->string));
	else if (json_is(notice, "firefox", "staying"))
		announce(
			self, frame, "Page.navigatedWithinDocument",
			json_build("{frameId:%s, url:%s}", frame->string, json_text(frame, "url")));
	else
		announce(self, frame, "Runtime.bindingCalled",
			 json_build("{name:'aiteNotice', payload:%j, executionContextId:%j}",
				    json_get(json_get(params, "data"), "value"),
				    json_get(frame, "world")));
}

static void on_log(struct interpreter *self, const cJSON *params)
{
	const cJSON *frame = frame_known(self, json_text(json_get(params, "source"), "context"));

	if (frame && json_is(params, "type", "javascript"))
		announce(self, frame, "Runtime.exceptionThrown",
			 json_build("{exceptionDetails:{text:%s}}", json_text(params, "text")));
	else if (frame && json_is(params, "level", "error"))
		announce(
			self, frame, "Runtime.consoleAPICalled",
			json_build("{type:'error', args:[{value:%s}]}", json_text(params, "text")));
}

const struct call_route script_calls[] = {
	{"Page.addScriptToEvaluateOnNewDocument", add_script},
	{"Page.createIsolatedWorld", make_world},
	{"Page.getLayoutMetrics", measure},
	{"Runtime.evaluate", evaluate},
	{"Runtime.callFunctionOn", call_on},
	{"Runtime.addBinding", add_binding},
	{"DOM.getFrameOwner", find_owner},
	{"DOM.resolveNode", resolve},
	{"DOM.setFileInputFiles", set_files},
	{NULL, NULL},
};

const struct news_route script_news[] = {
	{"script.realmCreated", on_realm},
	{"script.realmDestroyed", on_realm_gone},
	{"script.message", on_notice},
	{"log.entryAdded", on_log},
	{NULL, NULL},
};
