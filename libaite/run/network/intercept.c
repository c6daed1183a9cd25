/* Each held request: answered by a mock or a fault, or let go with the gateway's headers. */
#include <strings.h>

#include "browser/flights.h"
#include "browser/operations.h"
#include "browser/traffic.h"
#include "run/fault.h"
#include "run/network/network.h"
#include "run/network/route.h"
#include "run/script_scan.h"

static const char *header_of(const struct held *held, const char *name)
{
	return cJSON_GetStringValue(cJSON_GetObjectItem(json_get(held->request, "headers"), name));
}

/* The first header of a name stands. */
static void add_header(cJSON *list, const char *name, const char *value)
{
	JSON_EACH (header, list) {
		if (strcasecmp(json_text(header, "name"), name) == 0)
			return;
	}
	if (value)
		cJSON_AddItemToArray(list, json_build("{name:%s, value:%s}", name, value));
}

/* These are dropped at a redirect, where the next request is held anew. The page's own stand. */
static void let_go(struct execution *x, const struct held *held, int delay, bool wants_reply)
{
	const cJSON *added = gateway_headers(&x->gateway, json_text(held->request, "url"));
	cJSON *headers = added ? cJSON_CreateArray() : NULL;

	JSON_EACH (header, added ? json_get(held->request, "headers") : NULL)
		add_header(headers, header->string, cJSON_GetStringValue(header));
	JSON_EACH (header, added)
		add_header(headers, header->string, header->valuestring);
	held->browser->can->release(held, delay, headers, wants_reply);
}

static void allow_origin(const struct held *held, cJSON *headers)
{
	const char *origin = header_of(held, "Origin");
	AUTO_BUF struct buf names = {0};

	JSON_EACH (header, headers)
		buf_format(&names, "%s%s", names.length ? ", " : "", json_text(header, "name"));
	add_header(headers, "Access-Control-Allow-Origin", origin ? origin : "*");
	add_header(headers, "Access-Control-Allow-Credentials", "true");
	add_header(headers, "Access-Control-Expose-Headers", names.data);
}

static void fulfil(const struct held *held, const cJSON *mock)
{
	bool is_page = text_equals(held->kind, "Document");
	cJSON *headers = json_copy(json_get(mock, "headers"));
	const char *type = json_string(mock, "type");

	if (!type)
		type = is_page ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
	add_header(headers, "Content-Type", type);
	allow_origin(held, headers);
	held->browser->can->fulfil(held, json_int(mock, "delay", 0), json_int(mock, "status", 200),
				   headers, json_text(mock, "body"));
}

static void use_mock(struct execution *x, const struct held *held, cJSON *mock)
{
	int delay = json_int(mock, "delay", 0);

	json_set_number(mock, "answered", json_int(mock, "answered", 0) + 1);
	if (json_bool(mock, "passes")) {
		let_go(x, held, delay, false);
		return;
	}
	flights_note_mocked(&x->journal, held->traffic_id);
	if (json_bool(mock, "fail"))
		held->browser->can->refuse(held, delay);
	else
		fulfil(held, mock);
}

static cJSON *mock_for(const struct execution *x, const char *method, const char *url)
{
	cJSON *newest = NULL;

	JSON_EACH (mock, x->mocks) {
		if (!json_bool(mock, "removed") &&
		    json_int(mock, "answered", 0) < json_int(mock, "times", INT32_MAX) &&
		    route_matches(json_text(mock, "method"), json_text(mock, "path"), method, url))
			newest = mock;
	}
	return newest;
}

static void answer_preflight(struct execution *x, const struct held *held, const char *method)
{
	const cJSON *mock = mock_for(x, method, json_text(held->request, "url"));

	if (!mock || json_bool(mock, "passes")) {
		let_go(x, held, 0, false);
		return;
	}
	cJSON *headers = cJSON_CreateArray();
	allow_origin(held, headers);
	add_header(headers, "Access-Control-Allow-Methods", method);
	add_header(headers, "Access-Control-Allow-Headers",
		   header_of(held, "Access-Control-Request-Headers"));
	add_header(headers, "Access-Control-Max-Age", "0");
	held->browser->can->fulfil(held, 0, 204, headers, NULL);
}

static void on_request(const struct held *held, void *arg)
{
	struct execution *x = arg;
	const char *method = json_text(held->request, "method");
	const char *planned = header_of(held, "Access-Control-Request-Method");
	bool wants_reply = false;

	held->browser->changes++;
	if (planned && text_equals(method, "OPTIONS")) {
		answer_preflight(x, held, planned);
		return;
	}
	sent_note(x, held->request);
	cJSON *mock =
		x->journal.offline ? NULL : mock_for(x, method, json_text(held->request, "url"));
	if (mock)
		use_mock(x, held, mock);
	else if (!fault_answers(x, held, &wants_reply))
		let_go(x, held, 0, wants_reply);
}

void network_intercept(struct execution *x, struct browser *browser)
{
	if (browser->interceptor)
		return;
	x->interceptor = (struct interceptor){on_request, fault_keep_reply, fault_keep_body, x,
					      x->gateway.proxy_login};
	browser->can->intercept(browser, &x->interceptor);
	/* What a page finds in its memory is never asked for. */
	if (x->mocks || test_has_verb(x->test, "mock"))
		browser->can->bypass_cache(browser);
}

void network_attach(struct execution *x, struct browser *browser)
{
	if (x->gateway.headers || x->gateway.proxy_login || x->mocks || fault_pauses_requests(x) ||
	    test_has_verb(x->test, "mock") || test_has_subject(x->test, "sent"))
		network_intercept(x, browser);
}

void network_detach(struct browser *browser)
{
	browser->can->intercept(browser, NULL);
	json_free_indirect(&browser->standing);
}
