/* Requests: telling of them, and holding them. */
#include "browser/firefox/firefox.h"
#include "browser/firefox/requests.h"
#include "browser/traffic.h"
#include "core/base/encoding.h"

enum {
	MAX_BODY_BYTES = 16 * 1024 * 1024
};

static const char *id_in(const cJSON *params)
{
	return json_text(json_get(params, "request"), "request");
}

/* Until a test has a page, such a request is the last test's. */
void firefox_left_unanswered(struct browser *browser, const char *request)
{
	for (const struct tab *tab = browser->tabs; tab && browser->interceptor; tab = tab->next) {
		if (!tab->gone && text_starts(tab->main->url, "http"))
			firefox_cannot(browser,
				       "let a mock answer %s: it holds no request of a service "
				       "worker, a shared worker or a closing page",
				       request);
	}
}

static void on_answered(struct browser *browser, const struct reply *reply)
{
	if (reply->error)
		firefox_left_unanswered(browser, reply->about->valuestring);
}

/* Takes the answer. Firefox says that it holds some requests which it has let go all the same. */
static void answer_with(const struct held *held, int delay, cJSON *answer)
{
	struct browser *browser = held->browser;
	AUTO_JSON cJSON *owned = answer;
	AUTO_FREE char *words = xformat("%s %s", json_text(held->request, "method"),
					json_text(held->request, "url"));
	cJSON *known = json_get(browser->firefox->requests, held->id);
	bool is_mocked = json_get(answer, "status") || json_get(answer, "fail");
	cJSON *params;
	const char *method = bidi_answer(held->id, answer, &params);

	delay = known && !json_bool(known, "answered") ? delay : 0;
	browser_send_after(browser, delay, NULL, method, params);
	if (is_mocked && known)
		json_set_string(known, "mocked", words);
	if (is_mocked && delay == 0)
		browser_then(browser, on_answered, cJSON_CreateString(words));
}

void firefox_release(const struct held *held, int delay, cJSON *headers, bool holds_reply)
{
	if (holds_reply)
		firefox_cannot(held->browser, "rehearse replies, as `aite check --faults` does");
	answer_with(held, delay, json_build("{headers:%J}", headers));
}

void firefox_fulfil(const struct held *held, int delay, int status, cJSON *headers,
		    const char *base64_body)
{
	answer_with(held, delay,
		    json_build("{status:%d, headers:%J, body:%s}", status, headers, base64_body));
}

void firefox_refuse(const struct held *held, int delay)
{
	answer_with(held, delay, json_build("{fail:true}"));
}

/* `body` is BiDi's, or NULL. What a page asks for as it is put away is nobody's to answer. */
static void hand_over(struct browser *browser, const cJSON *event, const cJSON *body)
{
	AUTO_JSON cJSON *request = bidi_request(event);
	const char *text = json_text(body, "value");
	AUTO_FREE char *bytes =
		json_is(body, "type", "base64") ? xstrdup(text) : base64_encode(text, strlen(text));
	const struct held held = {
		.browser = browser,
		.id = id_in(event),
		.traffic_id = id_in(event),
		.frame = json_text(event, "context"),
		.kind = bidi_request_kind(event, json_get(request, "headers")),
		.request = request,
	};

	json_set_bool(request, "has_body", json_int(json_get(event, "request"), "bodySize", 0) > 0);
	if (body)
		json_set(request, "pieces", json_build("[{bytes:%s}]", bytes));
	if (json_list_has(json_get(event, "intercepts"), browser->firefox->blank_intercept))
		firefox_fulfil(&held, 0, 200,
			       json_build("[{name:'Content-Type', value:'text/html'}]"),
			       BLANK_BASE64);
	else if (!json_list_has(json_get(event, "intercepts"), browser->firefox->intercept))
		return;
	else if (frame_find(browser, held.frame))
		browser->interceptor->on_request(&held, browser->interceptor->arg);
	else
		firefox_refuse(&held, 0);
}

static void on_body(struct browser *browser, const struct reply *reply)
{
	hand_over(browser, reply->about, json_get(reply->result, "bytes"));
}

static void tell_of_request(struct browser *browser, struct frame *frame, const cJSON *params)
{
	struct firefox *own = browser->firefox;
	AUTO_JSON cJSON *request = bidi_request(params);
	const char *navigation = json_string(params, "navigation");
	const struct request_began began = {
		.id = id_in(params),
		.frame = frame,
		.document = navigation ? navigation : frame->loader,
		.method = json_text(request, "method"),
		.url = json_text(request, "url"),
		.kind = bidi_request_kind(params, json_get(request, "headers")),
		.redirect_status = json_int(json_get(own->requests, id_in(params)), "redirect", 0),
	};

	if (navigation)
		json_set_string(own->fetched, frame->id, navigation);
	if (began.kind == REQUEST_DOCUMENT)
		firefox_grant(browser, frame->tab, began.url);
	json_set(own->requests, began.id,
		 json_build("{brings:%s}", began.kind == REQUEST_DOCUMENT ? began.document : NULL));
	traffic_began(browser, &began);
}

static void on_request(struct browser *browser, struct frame *frame, const cJSON *params)
{
	const cJSON *request = json_get(params, "request");

	if (!text_starts(json_text(request, "url"), "http"))
		return;
	if (frame)
		tell_of_request(browser, frame, params);
	if (!json_bool(params, "isBlocked"))
		return;
	if (json_int(request, "bodySize", 0) <= 0) {
		hand_over(browser, params, NULL);
		return;
	}
	browser_send(browser, NULL, "network.getData",
		     json_build("{dataType:'request', request:%s}", id_in(params)));
	browser_then(browser, on_body, json_copy(params));
}

static void on_response(struct browser *browser, struct frame *frame, const cJSON *params)
{
	cJSON *known = json_get(browser->firefox->requests, id_in(params));
	const cJSON *response = json_get(params, "response");
	const char *type = json_text(response, "mimeType");
	AUTO_FREE char *bare_type = xstrndup(type, strcspn(type, ";"));
	AUTO_JSON cJSON *headers = bidi_headers(response);
	const char *caching = cJSON_GetStringValue(cJSON_GetObjectItem(headers, "cache-control"));
	const struct request_answered answered = {
		.id = id_in(params),
		.status = json_int(response, "status", 0),
		.mime_type = bare_type,
		.has_length = cJSON_GetObjectItem(headers, "content-length") != NULL,
		.no_store = caching && strcasestr(caching, "no-store"),
	};

	if (!known || json_bool(known, "answered"))
		return;
	if (json_get(known, "mocked") && !json_is(response, "statusText", MOCKED_PHRASE))
		firefox_left_unanswered(browser, json_text(known, "mocked"));
	if (answered.status / 100 == 3 && cJSON_GetObjectItem(headers, "location")) {
		json_set_number(known, "redirect", answered.status);
		return;
	}
	json_set_bool(known, "answered", true);
	if (frame && json_get(known, "brings"))
		frame->status = answered.status;
	traffic_answered(browser, &answered);
	/* Firefox does not say that such a navigation has come to nothing. */
	if (frame && json_is(known, "brings", frame->next_loader) &&
	    (answered.status == 204 || answered.status == 205))
		frame_stopped(browser, frame);
}

static void on_completed(struct browser *browser, struct frame *frame, const cJSON *params)
{
	on_response(browser, frame, params);
	if (!json_bool(json_get(browser->firefox->requests, id_in(params)), "answered"))
		return;
	traffic_ended(browser, &(struct request_ended){.id = id_in(params)});
	json_set(browser->firefox->requests, id_in(params), NULL);
}

static void on_failed(struct browser *browser, struct frame *frame, const cJSON *params)
{
	AUTO_JSON cJSON *known =
		cJSON_DetachItemFromObjectCaseSensitive(browser->firefox->requests, id_in(params));
	const char *error = firefox_error_name(json_text(params, "errorText"));
	const struct request_ended ended = {id_in(params), error,
					    text_equals(error, "net::ERR_ABORTED")};
	const struct document page = {
		.url = json_text(json_get(params, "request"), "url"),
		.loader = json_string(known, "brings"),
		.unreachable = true,
	};

	traffic_ended(browser, &ended);
	if (!frame || !page.loader || ended.cancelled)
		return;
	if (!text_equals(frame->loader, page.loader))
		frame_arrived(browser, frame, &page);
	frame_loaded(browser, frame);
}

const struct firefox_event network_news[] = {
	{"network.beforeRequestSent", on_request},
	{"network.responseStarted", on_response},
	{"network.responseCompleted", on_completed},
	{"network.fetchError", on_failed},
	{NULL, NULL},
};

/* Holds the requests for that path, or with NULL all. Returns once Firefox has begun to. */
static void hold(struct browser *browser, char **name, const char *path)
{
	AUTO_JSON cJSON *made = NULL;

	browser_order(browser, "network.addIntercept",
		      json_build("{phases:['beforeRequestSent'], urlPatterns:%J}",
				 path ? json_build("[{type:'pattern', pathname:%s}]", path) : NULL),
		      &made);
	replace_string(name, json_string(made, "intercept"));
}

static void stop_holding(struct browser *browser, char **name)
{
	if (*name)
		browser_send(browser, NULL, "network.removeIntercept",
			     json_build("{intercept:%s}", *name));
	replace_string(name, NULL);
}

void firefox_serve_blank(struct browser *browser, const struct tab *tab, bool enabled)
{
	(void)tab;
	stop_holding(browser, &browser->firefox->blank_intercept);
	if (enabled)
		hold(browser, &browser->firefox->blank_intercept, BLANK_PATH);
}

void firefox_intercept(struct browser *browser, const struct interceptor *interceptor)
{
	struct firefox *own = browser->firefox;

	if (own->intercept)
		browser_send(browser, NULL, "network.setCacheBehavior",
			     json_build("{cacheBehavior:'default'}"));
	stop_holding(browser, &own->intercept);
	json_free_indirect(&browser->delayed);
	browser->interceptor = interceptor;
	if (!interceptor)
		return;
	if (!own->collects_bodies)
		browser_send(browser, NULL, "network.addDataCollector",
			     json_build("{dataTypes:['request'], maxEncodedDataSize:%d}",
					MAX_BODY_BYTES));
	own->collects_bodies = true;
	hold(browser, &own->intercept, NULL);
}
