#include "run/fault.h"

#include <strings.h>

#include "audit/mutate/rewriter.h"
#include "browser/tabs.h"
#include "browser/writes.h"
#include "core/base/encoding.h"
#include "core/base/url.h"

enum {
	SHORTEST_VALUE = 4 /* a shorter one would also be found where it is not meant */
};

static const char *header_in(const cJSON *paused, const char *name)
{
	JSON_EACH (header, json_get(paused, "responseHeaders")) {
		if (strcasecmp(json_text(header, "name"), name) == 0)
			return json_text(header, "value");
	}
	return NULL;
}

static void let_go(struct browser *browser, const char *session, const char *request)
{
	browser_send(browser, session, "Fetch.continueRequest",
		     json_build("{requestId:%s}", request));
}

/* A rehearsal keeps the server's real replies, so that a later run can pass one off as new. */

static cJSON *next_unread(const struct execution *x)
{
	JSON_EACH (reply, json_get(x->result, "replies")) {
		if (json_get(reply, "paused_in"))
			return reply;
	}
	return NULL;
}

static void on_body(struct browser *browser, const char *session, const cJSON *result);

/* One at a time, since Chrome's answer does not say which body it is. */
static void ask_for_body(struct browser *browser, const cJSON *reply)
{
	if (reply)
		browser_send_then(browser, json_text(reply, "paused_in"), "Fetch.getResponseBody",
				  json_build("{requestId:%s}", json_text(reply, "id")), on_body);
}

static void on_body(struct browser *browser, const char *session, const cJSON *result)
{
	cJSON *reply = browser->listener ? next_unread(browser->listener_arg) : NULL;
	AUTO_BUF struct buf body = {0};

	if (!reply)
		return;
	if (json_bool(result, "base64Encoded"))
		base64_decode(json_text(result, "body"), &body);
	else
		buf_add_text(&body, json_text(result, "body"));
	AUTO_FREE char *text = text_from_bytes(buf_text(&body), body.length);
	json_set_string(reply, "body", text);
	json_set(reply, "paused_in", NULL);
	let_go(browser, session, json_text(reply, "id"));
	ask_for_body(browser, next_unread(browser->listener_arg));
}

void fault_keep_reply(struct browser *browser, const char *session, const cJSON *paused)
{
	struct execution *x = browser->listener_arg;
	const char *type = header_in(paused, "content-type");
	const char *location = header_in(paused, "location");
	int status = json_int(paused, "responseStatusCode", 0);
	cJSON *reply = json_first(json_get(x->result, "replies"));
	bool was_idle = !next_unread(x);

	while (reply && !json_is(reply, "id", json_text(paused, "requestId")))
		reply = reply->next;
	if (reply) {
		json_set_number(reply, "status", status);
		json_set_string(reply, "type", type);
		json_set_string(reply, "location", location);
	}
	if (!reply || !status || status / 100 == 3 || (type && strstr(type, "event-stream"))) {
		let_go(browser, session, json_text(paused, "requestId"));
		return;
	}
	json_set_string(reply, "paused_in", session);
	if (was_idle)
		ask_for_body(browser, reply);
}

/* The rehearsal's text, with this run's values in place of its own. */
static char *with_own_values(const struct execution *x, const cJSON *reply, const char *text)
{
	AUTO_JSON cJSON *swaps = cJSON_CreateArray();

	JSON_EACH (old, json_get(reply, "values")) {
		const char *own = json_string(x->variables.values, old->string);

		if (own && cJSON_IsString(old) && strlen(old->valuestring) >= SHORTEST_VALUE)
			cJSON_AddItemToArray(swaps, json_build("{from:%j, to:%s}", old, own));
	}
	return rewrite_text(swaps, text);
}

static void add_header(cJSON *params, const char *name, const char *value)
{
	if (value && *value)
		json_append(params, "responseHeaders",
			    json_build("{name:%s, value:%s}", name, value));
}

static cJSON *false_reply(const struct execution *x, const cJSON *paused, const cJSON *fault)
{
	const char *origin =
		json_string(json_get(json_get(paused, "request"), "headers"), "Origin");
	bool is_page = json_is(paused, "resourceType", "Document");
	AUTO_JSON cJSON *plain = json_build("{status:%d, type:%s, body:%s}",
					    json_is(fault, "kind", "swallow") ? 200 : 500,
					    is_page ? "text/html" : "application/json",
					    is_page ? "<!doctype html><title></title>" : "{}");
	const cJSON *reply = json_get(fault, "reply") ? json_get(fault, "reply") : plain;
	AUTO_FREE char *body = with_own_values(x, reply, json_text(reply, "body"));
	AUTO_FREE char *location = with_own_values(x, reply, json_text(reply, "location"));
	AUTO_FREE char *encoded = base64_encode(body, strlen(body));
	cJSON *params =
		json_build("{requestId:%s, responseCode:%d, body:%s}",
			   json_text(paused, "requestId"), json_int(reply, "status", 200), encoded);

	add_header(params, "Content-Type", json_string(reply, "type"));
	add_header(params, "Location", location);
	add_header(params, "Access-Control-Allow-Origin", origin ? origin : "*");
	add_header(params, "Access-Control-Allow-Credentials", "true");
	return params;
}

/* Polling, other sites' writes and those before the first action are no action's effects. */
static bool counts_as_write(const struct execution *x, struct browser *browser, const cJSON *paused)
{
	const cJSON *request = json_get(paused, "request");
	AUTO_FREE char *path = url_path(json_text(request, "url"));
	AUTO_JSON cJSON *effect =
		write_effect(browser, frame_find(browser, json_text(paused, "frameId")),
			     json_text(paused, "resourceType"), request);

	return effect && x->journal.action > 0 &&
	       !json_list_has(json_get(json_get(x->test, "fault"), "polled"), path);
}

bool fault_pauses_requests(const struct execution *x)
{
	const cJSON *fault = json_get(x->test, "fault");

	return json_get(fault, "write") || json_is(fault, "kind", "rehearse");
}

bool fault_answers(struct execution *x, struct browser *browser, const char *session,
		   const cJSON *paused, bool *wants_reply)
{
	const cJSON *fault = json_get(x->test, "fault");

	if (!fault_pauses_requests(x) || !counts_as_write(x, browser, paused))
		return false;
	if (++x->writes_paused == json_int(fault, "write", 0)) {
		browser_send(browser, session, "Fetch.fulfillRequest",
			     false_reply(x, paused, fault));
		json_set_bool(x->result, "fault_injected", true);
		return true;
	}
	*wants_reply = json_is(fault, "kind", "rehearse");
	if (*wants_reply)
		json_append(x->result, "replies",
			    json_build("{id:%s}", json_text(paused, "requestId")));
	return false;
}

bool fault_withholds(struct execution *x)
{
	const cJSON *fault = json_get(x->test, "fault");

	if (!json_is(fault, "kind", "withhold") || json_int(fault, "step", 0) != x->step ||
	    json_int(fault, "command", 0) != x->position)
		return false;
	json_set_bool(x->result, "fault_injected", true);
	command_note(x, "withheld");
	return true;
}
