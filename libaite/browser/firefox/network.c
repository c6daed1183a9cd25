/* Requests: telling of them, and holding them. */
#include "browser/firefox/interpreter.h"
#include "core/base/encoding.h"

enum {
	MAX_BODY_BYTES = 16 * 1024 * 1024
};

static cJSON *headers_by_name(const cJSON *owner)
{
	cJSON *headers = cJSON_CreateObject();

	JSON_EACH (header, json_get(owner, "headers"))
		json_set_string(headers, json_text(header, "name"),
				json_text(json_get(header, "value"), "value"));
	return headers;
}

static cJSON *headers_for_firefox(const cJSON *list)
{
	cJSON *headers = list ? cJSON_CreateArray() : NULL;

	JSON_EACH (header, list)
		cJSON_AddItemToArray(
			headers, json_build("{name:%j, value:{type:'string', value:%j}}",
					    json_get(header, "name"), json_get(header, "value")));
	return headers;
}

static const char *kind_of(const cJSON *params, const cJSON *headers)
{
	static const char *const kinds[][2] = {
		{"document iframe frame", "Document"},
		{"image img", "Image"},
		{"font", "Font"},
		{"script", "Script"},
		{"style", "Stylesheet"},
		{"audio video track", "Media"},
		{"fetch", "Fetch"},
		{"xmlhttprequest", "XHR"},
		{"beacon ping", "Ping"},
		{"report", "CSPViolationReport"},
	};
	const cJSON *request = json_get(params, "request");
	const char *destination = json_text(request, "destination");

	if (json_string(params, "navigation"))
		return "Document";
	if (json_is(headers, "Accept", "text/event-stream") &&
	    !json_is(request, "initiatorType", "fetch"))
		return "EventSource";
	if (json_get(headers, "Access-Control-Request-Method") ||
	    json_get(headers, "Sec-WebSocket-Key"))
		return "Preflight";
	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		if (text_has_word(kinds[i][0],
				  *destination ? destination : json_text(request, "initiatorType")))
			return kinds[i][1];
	}
	return "Other";
}

/* Takes the event. */
static void announce_held(struct interpreter *self, cJSON *event)
{
	announce(self, frame_known(self, json_text(event, "frameId")), "Fetch.requestPaused",
		 event);
}

static void on_body(const struct call *call, const cJSON *result, const char *error)
{
	cJSON *event = json_copy(call->params);
	const cJSON *bytes = json_get(result, "bytes");
	const char *value = json_text(bytes, "value");
	AUTO_FREE char *encoded = json_is(bytes, "type", "base64")
					  ? xstrdup(value)
					  : base64_encode(value, strlen(value));

	if (error)
		announce_unsupported(call->self, "read the body of this request while it is held");
	json_set(json_get(event, "request"), "postDataEntries",
		 json_build("[{bytes:%s}]", encoded));
	announce_held(call->self, event);
}

static void hold(struct interpreter *self, const cJSON *request, const cJSON *told)
{
	const char *id = json_text(request, "request");
	AUTO_JSON cJSON *errand = json_build(
		"{params:{requestId:%s, networkId:%s, frameId:%j, resourceType:%j, request:%j}}",
		id, id, json_get(told, "frameId"), json_get(told, "type"),
		json_get(told, "request"));

	if (!told || !self->is_followed ||
	    !(self->holds_all || text_ends(json_text(request, "url"), "/.aite-blank")))
		bidi_tell(self, "network.continueRequest", json_build("{request:%s}", id));
	else if (json_int(request, "bodySize", 0) > 0)
		bidi_send(&(struct call){self, errand, NULL, NULL}, "network.getData",
			  json_build("{dataType:'request', request:%s}", id), on_body);
	else
		announce_held(self, json_copy(json_get(errand, "params")));
}

static void on_request(struct interpreter *self, const cJSON *params)
{
	const cJSON *request = json_get(params, "request");
	cJSON *frame = frame_known(self, json_string(params, "context"));
	const char *id = json_text(request, "request");
	AUTO_JSON cJSON *headers = headers_by_name(request);
	const char *url = json_text(request, "url");
	AUTO_FREE char *bare_url = xstrndup(url, strcspn(url, "#"));
	cJSON *told = NULL;

	if (frame && json_string(params, "navigation"))
		json_set_string(frame, "asked_for", json_text(params, "navigation"));
	if (frame) {
		told = json_build(
			"{requestId:%s, frameId:%s, loaderId:%s, type:%s, redirectResponse:%j,"
			" request:{method:%s, url:%s, headers:%j}}",
			id, frame->string,
			json_text(json_string(params, "navigation") ? params : frame,
				  json_string(params, "navigation") ? "navigation" : "loader"),
			kind_of(params, headers),
			json_get(json_get(self->requests, id), "redirect"),
			json_text(request, "method"), bare_url, headers);
		json_set(self->requests, id, told);
		announce(self, frame, "Network.requestWillBeSent", json_copy(told));
	}
	if (json_bool(params, "isBlocked"))
		hold(self, request, told);
}

static cJSON *request_told(struct interpreter *self, const cJSON *params)
{
	return json_get(self->requests, json_text(json_get(params, "request"), "request"));
}

/* Takes `more`, and tells it with what is known of the request. */
static void announce_stage(struct interpreter *self, const cJSON *told, const char *method,
			   cJSON *more)
{
	json_set(more, "requestId", json_copy(json_get(told, "requestId")));
	json_set(more, "frameId", json_copy(json_get(told, "frameId")));
	json_set(more, "type", json_copy(json_get(told, "type")));
	announce(self, frame_known(self, json_text(told, "frameId")), method, more);
}

static void on_response(struct interpreter *self, const cJSON *params)
{
	cJSON *told = request_told(self, params);
	const cJSON *response = json_get(params, "response");
	const char *type = json_text(response, "mimeType");
	AUTO_FREE char *bare_type = xstrndup(type, strcspn(type, ";"));
	AUTO_JSON cJSON *summary =
		json_build("{status:%j, mimeType:%s, headers:%J}", json_get(response, "status"),
			   bare_type, headers_by_name(response));

	if (!told)
		return;
	if (json_int(response, "status", 0) / 100 == 3 &&
	    cJSON_GetObjectItem(json_get(summary, "headers"), "location")) {
		json_set(told, "redirect", json_steal(&summary));
		return;
	}
	json_set_bool(told, "answered", true);
	announce_stage(self, told, "Network.responseReceived",
		       json_build("{response:%j}", summary));
}

static void on_completed(struct interpreter *self, const cJSON *params)
{
	cJSON *told = request_told(self, params);

	if (told && !json_bool(told, "answered"))
		on_response(self, params);
	if (!told || !json_bool(told, "answered"))
		return;
	announce_stage(self, told, "Network.loadingFinished", cJSON_CreateObject());
	cJSON_Delete(cJSON_DetachItemViaPointer(self->requests, told));
}

static void on_failed(struct interpreter *self, const cJSON *params)
{
	cJSON *told = request_told(self, params);
	cJSON *frame = frame_known(self, json_text(told, "frameId"));
	const char *error = network_error_name(json_text(params, "errorText"));
	bool is_given_up = text_equals(error, "net::ERR_ABORTED");

	if (!told)
		return;
	announce_stage(self, told, "Network.loadingFailed",
		       json_build("{errorText:%s, canceled:%b}", error, is_given_up));
	if (frame && json_is(told, "type", "Document") && !is_given_up) {
		if (!json_is(frame, "loader", json_text(told, "loaderId")))
			frame_commit(self, frame, json_text(json_get(told, "request"), "url"),
				     json_text(told, "loaderId"), true);
		frame_announce_load(self, frame);
	}
	cJSON_Delete(cJSON_DetachItemViaPointer(self->requests, told));
}

static void on_challenge(struct interpreter *self, const cJSON *params)
{
	if (json_bool(params, "isBlocked"))
		bidi_tell(self, "network.continueWithAuth",
			  json_build("{request:%s, action:'cancel'}",
				     json_text(json_get(params, "request"), "request")));
}

static void on_intercept(const struct call *call, const cJSON *result, const char *error)
{
	replace_string(&call->self->intercept, json_string(result, "intercept"));
	call_conclude(call, error, NULL);
}

static void intercept(const struct call *call)
{
	struct interpreter *self = call->self;

	self->holds_all = !json_get(call->params, "patterns");
	if (self->intercept) {
		call_answer(call, NULL);
		return;
	}
	if (!self->collects_bodies)
		bidi_tell(self, "network.addDataCollector",
			  json_build("{dataTypes:['request'], maxEncodedDataSize:%d}",
				     MAX_BODY_BYTES));
	self->collects_bodies = true;
	bidi_send(call, "network.addIntercept", json_build("{phases:['beforeRequestSent']}"),
		  on_intercept);
	bidi_hold_later_calls(self);
}

void network_release_all(struct interpreter *self)
{
	if (self->intercept)
		bidi_tell(self, "network.removeIntercept",
			  json_build("{intercept:%s}", self->intercept));
	replace_string(&self->intercept, NULL);
	self->holds_all = false;
}

static void stop_intercepting(const struct call *call)
{
	network_release_all(call->self);
	call_answer(call, NULL);
}

static void release(const struct call *call)
{
	if (json_bool(call->params, "interceptResponse"))
		announce_unsupported(call->self, "rehearse replies, as `aite check --faults` does");
	bidi_send(call, "network.continueRequest",
		  json_build("{request:%j, headers:%J}", json_get(call->params, "requestId"),
			     headers_for_firefox(json_get(call->params, "headers"))),
		  NULL);
}

static void fulfil(const struct call *call)
{
	bidi_send(call, "network.provideResponse",
		  json_build("{request:%j, statusCode:%j, reasonPhrase:'Mocked', headers:%J,"
			     " body:{type:'base64', value:%s}}",
			     json_get(call->params, "requestId"),
			     json_get(call->params, "responseCode"),
			     headers_for_firefox(json_get(call->params, "responseHeaders")),
			     json_text(call->params, "body")),
		  NULL);
}

static void refuse(const struct call *call)
{
	bidi_send(call, "network.failRequest",
		  json_build("{request:%j}", json_get(call->params, "requestId")), NULL);
}

static void bypass_cache(const struct call *call)
{
	bidi_send(call, "network.setCacheBehavior",
		  json_build("{cacheBehavior:'bypass', contexts:[%s]}", call->tab->string), NULL);
}

const struct call_route network_calls[] = {
	{"Fetch.enable", intercept},
	{"Fetch.disable", stop_intercepting},
	{"Fetch.continueRequest", release},
	{"Fetch.fulfillRequest", fulfil},
	{"Fetch.failRequest", refuse},
	{"Network.setCacheDisabled", bypass_cache},
	{NULL, NULL},
};

const struct news_route network_news[] = {
	{"network.beforeRequestSent", on_request},   {"network.responseStarted", on_response},
	{"network.responseCompleted", on_completed}, {"network.fetchError", on_failed},
	{"network.authRequired", on_challenge},      {NULL, NULL},
};
