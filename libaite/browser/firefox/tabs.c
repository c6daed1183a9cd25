/* Contexts, tabs and frames as they come and go, and what holds for a whole context. */
#include "browser/firefox/interpreter.h"

static char *session_of(const char *id)
{
	struct buf session = {0};

	for (; *id; id++) {
		if (*id != '-')
			buf_add_char(&session, *id);
	}
	return buf_detach(&session);
}

static void announce_tab(struct interpreter *self, const cJSON *tab)
{
	announce(self, NULL, "Target.attachedToTarget",
		 json_build("{sessionId:%s, targetInfo:{type:'page', targetId:%s, url:%s,"
			    " browserContextId:%s, openerId:%s}}",
			    json_text(tab, "session"), tab->string, json_text(tab, "url"),
			    json_text(tab, "context"), json_string(tab, "opener")));
}

/* The window that Firefox opens with is nobody's tab. */
static void on_created(struct interpreter *self, const cJSON *params)
{
	const char *id = json_text(params, "context");
	const cJSON *parent = frame_known(self, json_string(params, "parent"));
	AUTO_FREE char *session = parent ? NULL : session_of(id);
	cJSON *frame = NULL;

	if (!self->has_opened_tab || (json_string(params, "parent") && !parent))
		return;
	frame = json_build(
		"{parent:%s, tab:%s, session:%s, context:%s, url:'about:blank', loader:%s,"
		" opener:%s, loaded:true}",
		json_string(params, "parent"), parent ? json_text(parent, "tab") : id, session,
		json_text(params, "userContext"), id, json_string(params, "originalOpener"));
	json_set(self->frames, id, frame);
	if (parent)
		announce(self, frame, "Page.frameAttached",
			 json_build("{frameId:%s, parentFrameId:%s}", id, parent->string));
	else
		announce_tab(self, frame);
}

static void forget(struct interpreter *self, const cJSON *described)
{
	JSON_EACH (child, json_get(described, "children"))
		forget(self, child);
	json_set(self->frames, json_text(described, "context"), NULL);
}

static void on_destroyed(struct interpreter *self, const cJSON *params)
{
	const cJSON *frame = frame_known(self, json_text(params, "context"));

	if (json_get(frame, "parent"))
		announce(self, frame, "Page.frameDetached",
			 json_build("{frameId:%s}", frame->string));
	else if (frame)
		announce(self, NULL, "Target.detachedFromTarget",
			 json_build("{sessionId:%s}", json_text(frame, "session")));
	forget(self, params);
}

/* A tab is never used twice: Firefox cannot wipe one. */
static void follow(const struct call *call)
{
	struct interpreter *self = call->self;

	if (!call->tab) {
		self->is_followed = true;
		announce(self, NULL, "Aite.cannotWipe", cJSON_CreateObject());
	}
	JSON_EACH (frame, call->tab ? NULL : self->frames) {
		if (!json_get(frame, "parent"))
			announce_tab(self, frame);
	}
	call_answer(call, NULL);
}

static void part(const struct call *call)
{
	call->self->is_followed = false;
	network_release_all(call->self);
	call_answer(call, NULL);
}

static cJSON *tree_of(struct interpreter *self, const cJSON *frame)
{
	cJSON *tree = json_build("{frame:{id:%s, parentId:%s, url:%s, loaderId:%s}}", frame->string,
				 json_string(frame, "parent"), json_text(frame, "url"),
				 json_text(frame, "loader"));

	JSON_EACH (child, self->frames) {
		if (json_is(child, "parent", frame->string))
			json_append(tree, "childFrames", tree_of(self, child));
	}
	return tree;
}

static void describe_frames(const struct call *call)
{
	call_answer(call, json_build("{frameTree:%J}", tree_of(call->self, call->tab)));
	JSON_EACH (frame, call->self->frames) {
		if (json_is(frame, "tab", call->tab->string))
			frame_announce_world(call->self, frame);
	}
}

static void on_context(const struct call *call, const cJSON *result, const char *error)
{
	const char *id = json_text(result, "userContext");

	if (!error)
		json_set(call->self->contexts, id, cJSON_CreateObject());
	call_conclude(call, error, json_build("{browserContextId:%s}", id));
}

static void open_context(const struct call *call)
{
	bidi_send(call, "browser.createUserContext", cJSON_CreateObject(), on_context);
}

static void list_contexts(const struct call *call)
{
	cJSON *result = json_build("{browserContextIds:[]}");

	JSON_EACH (context, call->self->contexts) {
		if (!text_equals(context->string, "default"))
			json_append(result, "browserContextIds",
				    cJSON_CreateString(context->string));
	}
	call_answer(call, result);
}

static void close_context(const struct call *call)
{
	JSON_EACH (script, json_get(call->self->contexts, user_context(call)))
		bidi_tell(call->self, "script.removePreloadScript",
			  json_build("{script:%j}", script));
	json_set(call->self->contexts, user_context(call), NULL);
	bidi_send(call, "browser.removeUserContext",
		  json_build("{userContext:%s}", user_context(call)), NULL);
	bidi_hold_later_calls(call->self);
}

static void on_tab(const struct call *call, const cJSON *result, const char *error)
{
	call_conclude(call, error, json_build("{targetId:%s}", json_text(result, "context")));
}

static void open_tab(const struct call *call)
{
	call->self->has_opened_tab = true;
	bidi_send(call, "browsingContext.create",
		  json_build("{type:'tab', userContext:%s}", user_context(call)), on_tab);
}

static void close_tab(const struct call *call)
{
	bidi_send(call, "browsingContext.close",
		  json_build("{context:%s, promptUnload:true}", call->tab->string), NULL);
}

static void show_tab(const struct call *call)
{
	bidi_send(call, "browsingContext.activate", json_build("{context:%s}", call->tab->string),
		  NULL);
	bidi_hold_later_calls(call->self);
}

static void on_order(const struct call *call, const cJSON *result, const char *error)
{
	(void)result;
	if (error && call->tab && !strstr(error, "not found"))
		announce_unsupported(call->self, error);
	call_conclude(call, error, NULL);
}

/* Takes params, and gives them to the whole of the call's context. */
static void order(const struct call *call, const char *method, cJSON *params)
{
	json_set(params, "userContexts", json_build("[%s]", user_context(call)));
	bidi_send(call, method, params, on_order);
	bidi_hold_later_calls(call->self);
}

static void set_viewport(const struct call *call)
{
	bidi_send(call, "browsingContext.setViewport",
		  json_build("{context:%s, viewport:{width:%j, height:%j}}", call->tab->string,
			     json_get(call->params, "width"), json_get(call->params, "height")),
		  NULL);
	bidi_hold_later_calls(call->self);
}

static void set_locale(const struct call *call)
{
	order(call, "emulation.setLocaleOverride",
	      json_build("{locale:%s}", json_text(call->params, "locale")));
}

static void set_zone(const struct call *call)
{
	order(call, "emulation.setTimezoneOverride",
	      json_build("{timezone:%s}", json_text(call->params, "timezoneId")));
}

static void set_connection(const struct call *call)
{
	order(call, "emulation.setNetworkConditions",
	      json_build("{networkConditions:%J}", json_bool(call->params, "offline")
							   ? json_build("{type:'offline'}")
							   : cJSON_CreateNull()));
}

/* The locale sets the languages, and a device is refused by its touch screen. */
static void set_identity(const struct call *call)
{
	call_answer(call, NULL);
}

static void tell_version(const struct call *call)
{
	AUTO_FREE char *product = xformat("Firefox/%s", call->self->version);

	call_answer(call, json_build("{product:%s}", product));
}

static void quit(const struct call *call)
{
	bidi_send(call, "browser.close", cJSON_CreateObject(), NULL);
}

const struct call_route tab_calls[] = {
	{"Target.setAutoAttach", follow},
	{"Target.detachFromTarget", part},
	{"Target.createBrowserContext", open_context},
	{"Target.getBrowserContexts", list_contexts},
	{"Target.disposeBrowserContext", close_context},
	{"Target.createTarget", open_tab},
	{"Page.getFrameTree", describe_frames},
	{"Page.close", close_tab},
	{"Page.bringToFront", show_tab},
	{"Emulation.setDeviceMetricsOverride", set_viewport},
	{"Emulation.setLocaleOverride", set_locale},
	{"Emulation.setTimezoneOverride", set_zone},
	{"Network.emulateNetworkConditions", set_connection},
	{"Network.setUserAgentOverride", set_identity},
	{"Browser.getVersion", tell_version},
	{"Browser.close", quit},
	{NULL, NULL},
};

const struct news_route tab_news[] = {
	{"browsingContext.contextCreated", on_created},
	{"browsingContext.contextDestroyed", on_destroyed},
	{NULL, NULL},
};
