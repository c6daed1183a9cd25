#include "run/fault.h"

#include <strings.h>

#include "browser/tabs.h"
#include "browser/writes.h"
#include "core/base/encoding.h"
#include "core/base/rewriter.h"
#include "core/base/url.h"

enum {
	SHORTEST_VALUE = 4 /* a shorter one would also be found where it is not meant */
};

static const char *header_in(const struct held *held, const char *name)
{
	JSON_EACH (header, held->reply_headers) {
		if (strcasecmp(json_text(header, "name"), name) == 0)
			return json_text(header, "value");
	}
	return NULL;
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

static struct held held_as(struct browser *browser, const cJSON *reply)
{
	return (struct held){.browser = browser,
			     .session = json_text(reply, "paused_in"),
			     .id = json_text(reply, "id")};
}

/* One at a time, since the answer does not say which body it is. */
void fault_keep_body(struct browser *browser, const struct buf *body, void *arg)
{
	cJSON *reply = next_unread(arg);
	struct held held = held_as(browser, reply);

	if (!reply)
		return;
	AUTO_FREE char *text = text_from_bytes(buf_text(body), body->length);
	browser->can->release(&held, 0, NULL, false);
	json_set_string(reply, "body", text);
	json_set(reply, "paused_in", NULL);
	held = held_as(browser, next_unread(arg));
	if (next_unread(arg))
		browser->can->read_reply(&held);
}

void fault_keep_reply(const struct held *held, void *arg)
{
	struct execution *x = arg;
	const char *type = header_in(held, "content-type");
	const char *location = header_in(held, "location");
	int status = held->status;
	cJSON *reply = json_first(json_get(x->result, "replies"));
	bool was_idle = !next_unread(x);

	while (reply && !json_is(reply, "id", held->id))
		reply = reply->next;
	if (reply) {
		json_set_number(reply, "status", status);
		json_set_string(reply, "type", type);
		json_set_string(reply, "location", location);
	}
	if (!reply || !status || status / 100 == 3 || (type && strstr(type, "event-stream"))) {
		held->browser->can->release(held, 0, NULL, false);
		return;
	}
	json_set_string(reply, "paused_in", held->session);
	if (was_idle)
		held->browser->can->read_reply(held);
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

static void add_header(cJSON *headers, const char *name, const char *value)
{
	if (value && *value)
		cJSON_AddItemToArray(headers, json_build("{name:%s, value:%s}", name, value));
}

static void reply_falsely(const struct execution *x, const struct held *held, const cJSON *fault)
{
	const char *origin = json_string(json_get(held->request, "headers"), "Origin");
	bool is_page = text_equals(held->kind, "Document");
	AUTO_JSON cJSON *plain = json_build("{status:%d, type:%s, body:%s}",
					    json_is(fault, "kind", "swallow") ? 200 : 500,
					    is_page ? "text/html" : "application/json",
					    is_page ? "<!doctype html><title></title>" : "{}");
	const cJSON *reply = json_get(fault, "reply") ? json_get(fault, "reply") : plain;
	AUTO_FREE char *body = with_own_values(x, reply, json_text(reply, "body"));
	AUTO_FREE char *location = with_own_values(x, reply, json_text(reply, "location"));
	AUTO_FREE char *encoded = base64_encode(body, strlen(body));
	cJSON *headers = cJSON_CreateArray();

	add_header(headers, "Content-Type", json_string(reply, "type"));
	add_header(headers, "Location", location);
	add_header(headers, "Access-Control-Allow-Origin", origin ? origin : "*");
	add_header(headers, "Access-Control-Allow-Credentials", "true");
	held->browser->can->fulfil(held, 0, json_int(reply, "status", 200), headers, encoded);
}

/* Polling, other sites' writes and those before the first action are no action's effects. */
static bool counts_as_write(const struct execution *x, const struct held *held)
{
	const cJSON *request = held->request;
	AUTO_FREE char *path = url_path(json_text(request, "url"));
	AUTO_JSON cJSON *effect = write_effect(
		held->browser, frame_find(held->browser, held->frame), held->kind, request);
	const cJSON *fault = json_get(x->test, "fault");

	if (json_bool(effect, "on_load") && json_bool(fault, "past_load"))
		return false;
	return effect && x->journal.action > 0 && !json_list_has(json_get(fault, "polled"), path);
}

bool fault_pauses_requests(const struct execution *x)
{
	const cJSON *fault = json_get(x->test, "fault");

	return json_get(fault, "write") || json_is(fault, "kind", "rehearse");
}

bool fault_answers(struct execution *x, const struct held *held, bool *wants_reply)
{
	const cJSON *fault = json_get(x->test, "fault");

	if (!fault_pauses_requests(x) || !counts_as_write(x, held))
		return false;
	if (++x->writes_paused == json_int(fault, "write", 0)) {
		reply_falsely(x, held, fault);
		json_set_bool(x->result, "fault_injected", true);
		return true;
	}
	*wants_reply = json_is(fault, "kind", "rehearse");
	if (*wants_reply)
		json_append(x->result, "replies", json_build("{id:%s}", held->id));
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
