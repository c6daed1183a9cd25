#include "run/faults/fault.h"

#include <strings.h>

#include "browser/tabs.h"
#include "browser/writes.h"
#include "core/base/encoding.h"
#include "core/base/rewriter.h"
#include "core/base/url.h"
#include "repair/lock/effects.h"
#include "run/faults/custody.h"
#include "run/network/network.h"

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

/* A reply that is held until its body has been read. */
struct overheard {
	struct overheard *next;
	char *id;
	struct browser *browser; /* set once the reply has come */
	char *route;
	char *location;
	bool is_write;
	cJSON *like; /* in the precedent */
	cJSON *kept; /* in a rehearsal's `replies`, so that a later run can pass it off as new */
};

static void forget(struct execution *x, struct overheard *done)
{
	struct overheard **link = &x->overheard;

	while (*link != done)
		link = &(*link)->next;
	*link = done->next;
	free(done->id);
	free(done->route);
	free(done->location);
	free(done);
}

static struct held held_as(const struct overheard *reply)
{
	return (struct held){.browser = reply->browser, .route = reply->route, .id = reply->id};
}

static void hear(struct execution *x, struct overheard *reply, const char *body)
{
	AUTO_FREE char *all = xformat("%s %s", reply->location ? reply->location : "", body);
	struct held held = held_as(reply);

	custody_hear(x, reply->like, all);
	reply->browser->can->release(&held, 0, NULL, false);
	forget(x, reply);
}

void fault_keep_body(const char *id, const struct buf *body, void *arg)
{
	struct execution *x = arg;
	struct overheard *reply = x->overheard;
	AUTO_FREE char *text = text_from_bytes(buf_text(body), body->length);

	while (reply && !(reply->browser && text_equals(reply->id, id)))
		reply = reply->next;
	if (!reply)
		return;
	if (reply->kept)
		json_set_string(reply->kept, "body", text);
	hear(x, reply, text);
}

/* A stream has no end to wait for. */
static bool is_worth_reading(const struct overheard *reply, int status, const char *type)
{
	AUTO_FREE char *bare = type ? xstrndup(type, strcspn(type, "; ")) : xstrdup("");

	if (!status || status / 100 == 3)
		return false;
	if (reply->is_write)
		return !text_ends(bare, "event-stream") && !text_ends(bare, "ndjson");
	return text_ends(bare, "html") || text_ends(bare, "xml") || text_ends(bare, "/json") ||
	       text_ends(bare, "+json") || text_ends(bare, "x-component");
}

void fault_keep_reply(const struct held *held, void *arg)
{
	struct execution *x = arg;
	const char *type = header_in(held, "content-type");
	struct overheard *reply = x->overheard;

	while (reply && (reply->browser || !text_equals(reply->id, held->id)))
		reply = reply->next;
	if (!reply) {
		held->browser->can->release(held, 0, NULL, false);
		return;
	}
	reply->browser = held->browser;
	replace_string(&reply->route, held->route);
	replace_string(&reply->location, header_in(held, "location"));
	if (reply->kept) {
		json_set_number(reply->kept, "status", held->status);
		json_set_string(reply->kept, "type", type);
		json_set_string(reply->kept, "location", reply->location);
	}
	if (is_worth_reading(reply, held->status, type))
		held->browser->can->read_reply(held);
	else
		hear(x, reply, "");
}

static void overhear(struct execution *x, const struct held *held, cJSON *like, const char *kept_as)
{
	struct overheard **link = &x->overheard;

	while (*link)
		link = &(*link)->next;
	*link = xcalloc(1, sizeof(**link));
	(*link)->id = xstrdup(held->id);
	(*link)->is_write = method_writes(json_text(held->request, "method"));
	(*link)->like = like;
	(*link)->kept = kept_as ? json_build("{request:%s}", kept_as) : NULL;
	if (kept_as)
		json_append(x->result, "replies", (*link)->kept);
}

void fault_end(struct execution *x)
{
	while (x->overheard)
		forget(x, x->overheard);
	custody_end(x);
	x->has_ended = true;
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
	bool is_page = held->kind == REQUEST_DOCUMENT;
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
	AUTO_JSON cJSON *effect =
		write_effect(held->browser, &(struct request_began){
						    .frame = frame_find(held->browser, held->frame),
						    .method = json_text(request, "method"),
						    .url = json_text(request, "url"),
						    .kind = held->kind,
					    });
	const cJSON *fault = json_get(x->test, "fault");

	if (json_bool(effect, "on_load") && json_bool(fault, "past_load"))
		return false;
	return effect && x->journal.action > 0 && !json_list_has(json_get(fault, "polled"), path);
}

static bool is_of_app(const struct held *held)
{
	return held->kind == REQUEST_DOCUMENT || held->kind == REQUEST_FETCH ||
	       held->kind == REQUEST_XHR;
}

/* A page's upkeep can be stopped with no bearing on the test. */
static bool is_upkeep(const struct execution *x, const struct held *held)
{
	const char *url = json_text(held->request, "url");
	const struct frame *frame = frame_find(held->browser, held->frame);
	AUTO_FREE char *path = url_path(url);
	bool is_foreign = frame && held->kind != REQUEST_DOCUMENT && !address_is_own(frame, url) &&
			  !address_is_named(held->browser->own_writes, url);

	return !is_of_app(held) || is_foreign ||
	       address_is_named(held->browser->ignored_writes, url) ||
	       json_list_has(json_get(json_get(x->test, "fault"), "polled"), path);
}

static void stop(struct execution *x, const struct held *held)
{
	AUTO_JSON cJSON *success = json_build("{kind:'swallow'}");

	if (!is_upkeep(x, held))
		custody_note_stop(x, json_text(held->request, "method"),
				  json_text(held->request, "url"));
	reply_falsely(x, held, success);
}

static bool is_admitted(struct execution *x, const struct held *held, bool is_due, cJSON **like)
{
	AUTO_JSON cJSON *sent = json_build("{pieces:%j}", json_get(held->request, "pieces"));
	AUTO_BUF struct buf body = {0};

	sent_body(sent, &body);
	AUTO_FREE char *text = text_from_bytes(buf_text(&body), body.length);
	return custody_admits(x, json_text(held->request, "method"),
			      json_text(held->request, "url"), text, is_due, like);
}

static int depth_of(const char *request)
{
	int depth = 0;

	for (; *request; request++)
		depth += *request == '/';
	return depth;
}

/* The write as the clean run listed it. A name that the app made up differs between runs. */
static char *as_listed(const struct execution *x, const struct held *held)
{
	const cJSON *listed = json_get(json_get(x->test, "fault"), "listed");
	AUTO_JSON cJSON *values = json_build("{runid:%s}", json_string(x->result, "runid"));
	AUTO_FREE char *url = mask_text(&x->mask, json_text(held->request, "url"));
	AUTO_FREE char *path = effect_path(values, url);
	AUTO_FREE char *method = xformat("%s ", json_text(held->request, "method"));
	char *request = xformat("%s%s", method, path);

	JSON_EACH (other, json_list_has(listed, request) ? NULL : listed) {
		if (text_starts(other->valuestring, method) &&
		    depth_of(other->valuestring) == depth_of(request)) {
			replace_string(&request, other->valuestring);
			break;
		}
	}
	return request;
}

bool fault_answers(struct execution *x, const struct held *held, bool *wants_reply)
{
	const cJSON *fault = json_get(x->test, "fault");
	cJSON *like = NULL;

	if (!fault || !(is_of_app(held) || method_writes(json_text(held->request, "method"))))
		return false;
	if (x->has_ended) {
		held->browser->can->refuse(held, 0);
		return true;
	}
	bool is_due = counts_as_write(x, held);
	bool is_tried = is_due && !is_cleaning_up(x);
	AUTO_FREE char *request = is_tried ? as_listed(x, held) : NULL;
	if (request && json_is(fault, "request", request) &&
	    ++x->writes_alike == json_int(fault, "turn", 0)) {
		reply_falsely(x, held, fault);
		json_set_bool(x->result, "fault_injected", true);
		return true;
	}
	if (!is_admitted(x, held, is_due, &like)) {
		stop(x, held);
		return true;
	}
	overhear(x, held, like, json_is(fault, "kind", "rehearse") ? request : NULL);
	*wants_reply = true;
	return false;
}

bool fault_withholds(struct execution *x)
{
	const cJSON *fault = json_get(x->test, "fault");

	if (!json_is(fault, "kind", "withhold") || is_cleaning_up(x) ||
	    json_int(fault, "step", 0) != x->step || json_int(fault, "command", 0) != x->position)
		return false;
	json_set_bool(x->result, "fault_injected", true);
	command_note(x, "withheld");
	return true;
}
