/* The Network domain's events, as a request's life. */
#include <strings.h>

#include "browser/chrome/chrome.h"
#include "browser/exchanges.h"
#include "browser/traffic.h"

static enum request_kind kind_of(const cJSON *params)
{
	return request_kind_named(json_text(params, "type"));
}

static void on_request(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *request = json_get(params, "request");
	const struct web_worker *worker = worker_find(browser, session);
	const struct request_began began = {
		.id = json_text(params, "requestId"),
		.frame = worker ? frame_of_worker(browser, worker)
				: frame_find(browser, json_text(params, "frameId")),
		.document = json_text(params, "loaderId"),
		.worker = worker ? worker->id : NULL,
		.method = json_text(request, "method"),
		.url = json_text(request, "url"),
		.body = json_string(request, "postData"),
		.kind = kind_of(params),
		.redirect_status = json_int(json_get(params, "redirectResponse"), "status", 0),
	};

	/* A beacon outlives its page, and its answer could set a cookie after a wipe. */
	browser->deep_state |= began.kind == REQUEST_BEACON;
	/* A worker's script has no loader, and its end is reported to the worker alone. */
	if (worker || *began.document)
		traffic_began(browser, &began);
	exchanges_note(browser->journal, &began, session);
}

static bool header_has(const cJSON *response, const char *name, const char *word)
{
	JSON_EACH (header, json_get(response, "headers")) {
		if (strcasecmp(header->string, name) == 0 && cJSON_IsString(header) &&
		    strcasestr(header->valuestring, word))
			return true;
	}
	return false;
}

static void on_response(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *response = json_get(params, "response");
	struct frame *frame = frame_find(browser, json_text(params, "frameId"));
	const struct request_answered answered = {
		.id = json_text(params, "requestId"),
		.status = json_int(response, "status", 0),
		.mime_type = json_text(response, "mimeType"),
		.has_length = header_has(response, "content-length", ""),
		.no_store = header_has(response, "cache-control", "no-store"),
	};

	(void)session;
	if (frame && kind_of(params) == REQUEST_DOCUMENT)
		frame->status = answered.status;
	/* Chrome keeps a Basic password, and a service worker, beyond a wipe's reach. */
	if (header_has(response, "www-authenticate", "") ||
	    json_bool(response, "fromServiceWorker"))
		browser->deep_state = true;
	traffic_answered(browser, &answered);
}

static void on_ended(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	traffic_ended(browser, &(struct request_ended){
				       .id = json_text(params, "requestId"),
				       .error = json_string(params, "errorText"),
				       .cancelled = json_bool(params, "canceled"),
			       });
}

const struct chrome_event network_events[] = {
	{"Network.requestWillBeSent", on_request},
	{"Network.responseReceived", on_response},
	{"Network.loadingFinished", on_ended},
	{"Network.loadingFailed", on_ended},
	{NULL, NULL},
};
