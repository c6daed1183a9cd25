/* Each paused request: answered by a mock or a fault, or let go with the gateway's headers. */
#include <strings.h>

#include "browser/standing.h"
#include "browser/traffic.h"
#include "run/fault.h"
#include "run/network/network.h"
#include "run/script_scan.h"

/* Chrome has words for these, and refuses any other status that comes without. */
static const char PHRASED[] = "200 201 202 204 206 301 302 303 304 307 308 400 401 402 403 404 405 "
			      "406 408 409 410 412 413 415 429 500 501 502 503 504";

struct paused {
	struct execution *x;
	struct browser *browser;
	const char *session;
	const cJSON *event;
	const cJSON *request;
};

static void set_alarm(struct browser *browser, int64_t due)
{
	if (!browser->alarm_at || due < browser->alarm_at)
		browser->alarm_at = due;
}

/* Takes params. */
static void answer(const struct paused *paused, int delay, const char *method, cJSON *params)
{
	struct browser *browser = paused->browser;

	json_set_string(params, "requestId", json_text(paused->event, "requestId"));
	if (delay == 0) {
		browser_send(browser, paused->session, method, params);
		return;
	}
	if (!browser->delayed)
		browser->delayed = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->delayed,
			     json_build("{due:%l, session:%s, method:%s, params:%J}",
					clock_ms() + delay, paused->session, method, params));
	set_alarm(browser, clock_ms() + delay);
}

static void send_due(struct browser *browser)
{
	for (cJSON *next, *held = json_first(browser->delayed); held; held = next) {
		int64_t due = (int64_t)json_number(held, "due", 0);

		next = held->next;
		if (clock_left(due) > 0) {
			set_alarm(browser, due);
			continue;
		}
		browser_send(browser, json_text(held, "session"), json_text(held, "method"),
			     cJSON_DetachItemFromObject(held, "params"));
		cJSON_Delete(cJSON_DetachItemViaPointer(browser->delayed, held));
	}
}

static const char *header_of(const struct paused *paused, const char *name)
{
	return cJSON_GetStringValue(
		cJSON_GetObjectItem(json_get(paused->request, "headers"), name));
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

/* Chrome drops these at a redirect, and pauses the next request anew. The page's own stand. */
static void let_go(const struct paused *paused, int delay, bool wants_reply)
{
	const cJSON *added =
		gateway_headers(&paused->x->gateway, json_text(paused->request, "url"));
	cJSON *headers = added ? cJSON_CreateArray() : NULL;

	JSON_EACH (header, added ? json_get(paused->request, "headers") : NULL)
		add_header(headers, header->string, cJSON_GetStringValue(header));
	JSON_EACH (header, added)
		add_header(headers, header->string, header->valuestring);
	answer(paused, delay, "Fetch.continueRequest",
	       json_build("{headers:%J, interceptResponse:%b}", headers, wants_reply));
}

static void allow_origin(const struct paused *paused, cJSON *headers)
{
	const char *origin = header_of(paused, "Origin");
	AUTO_BUF struct buf names = {0};

	JSON_EACH (header, headers)
		buf_format(&names, "%s%s", names.length ? ", " : "", json_text(header, "name"));
	add_header(headers, "Access-Control-Allow-Origin", origin ? origin : "*");
	add_header(headers, "Access-Control-Allow-Credentials", "true");
	add_header(headers, "Access-Control-Expose-Headers", names.data);
}

static void fulfil(const struct paused *paused, const cJSON *mock)
{
	bool is_page = json_is(paused->event, "resourceType", "Document");
	AUTO_FREE char *status = xformat("%d", json_int(mock, "status", 200));
	cJSON *headers = json_copy(json_get(mock, "headers"));
	const char *type = json_string(mock, "type");

	if (!type)
		type = is_page ? "text/html; charset=utf-8" : "text/plain; charset=utf-8";
	add_header(headers, "Content-Type", type);
	allow_origin(paused, headers);
	answer(paused, json_int(mock, "delay", 0), "Fetch.fulfillRequest",
	       json_build("{responseCode:%d, responsePhrase:%s, responseHeaders:%J, body:%s}",
			  json_int(mock, "status", 200),
			  text_has_word(PHRASED, status) ? NULL : "Mocked", headers,
			  json_text(mock, "body")));
}

static void use_mock(const struct paused *paused, cJSON *mock)
{
	int delay = json_int(mock, "delay", 0);

	json_set_number(mock, "answered", json_int(mock, "answered", 0) + 1);
	if (json_bool(mock, "passes")) {
		let_go(paused, delay, false);
		return;
	}
	traffic_note_mocked(&paused->x->journal, json_string(paused->event, "networkId"));
	if (json_bool(mock, "fail"))
		answer(paused, delay, "Fetch.failRequest",
		       json_build("{errorReason:'ConnectionFailed'}"));
	else
		fulfil(paused, mock);
}

static void answer_preflight(const struct paused *paused, const char *method)
{
	const cJSON *mock = mock_for(paused->x, method, json_text(paused->request, "url"));

	if (!mock || json_bool(mock, "passes")) {
		let_go(paused, 0, false);
		return;
	}
	cJSON *headers = cJSON_CreateArray();
	allow_origin(paused, headers);
	add_header(headers, "Access-Control-Allow-Methods", method);
	add_header(headers, "Access-Control-Allow-Headers",
		   header_of(paused, "Access-Control-Request-Headers"));
	add_header(headers, "Access-Control-Max-Age", "0");
	answer(paused, 0, "Fetch.fulfillRequest",
	       json_build("{responseCode:204, responseHeaders:%J}", headers));
}

static void on_request(const struct paused *paused)
{
	struct execution *x = paused->x;
	const char *method = json_text(paused->request, "method");
	const char *planned = header_of(paused, "Access-Control-Request-Method");
	bool wants_reply = false;

	paused->browser->changes++;
	if (planned && text_equals(method, "OPTIONS")) {
		answer_preflight(paused, planned);
		return;
	}
	sent_note(x, paused->request);
	cJSON *mock =
		x->journal.offline ? NULL : mock_for(x, method, json_text(paused->request, "url"));
	if (mock)
		use_mock(paused, mock);
	else if (!fault_answers(x, paused->browser, paused->session, paused->event, &wants_reply))
		let_go(paused, 0, wants_reply);
}

/* A proxy that refuses the login asks again, for the same request. */
static void on_challenge(const struct paused *paused)
{
	struct execution *x = paused->x;
	const char *login = x->gateway.proxy_login;
	const char *id = json_text(paused->event, "requestId");
	bool gives = login &&
		     json_is(json_get(paused->event, "authChallenge"), "source", "Proxy") &&
		     !json_get(x->challenged, id);
	AUTO_FREE char *user = gives ? xstrndup(login, strcspn(login, ":")) : NULL;

	if (!x->challenged)
		x->challenged = cJSON_CreateObject();
	json_set_bool(x->challenged, id, true);
	answer(paused, 0, "Fetch.continueWithAuth",
	       json_build("{authChallengeResponse:{response:%s, username:%s, password:%s}}",
			  gives ? "ProvideCredentials" : "CancelAuth", user,
			  gives && strchr(login, ':') ? strchr(login, ':') + 1 : NULL));
}

static void on_event(struct browser *browser, const char *session, const char *method,
		     const cJSON *params)
{
	struct paused paused = {browser->listener_arg, browser, session, params,
				json_get(params, "request")};

	if (text_equals(method, ALARM_EVENT))
		send_due(browser);
	else if (text_equals(method, "Fetch.authRequired"))
		on_challenge(&paused);
	else if (!text_equals(method, "Fetch.requestPaused"))
		return;
	else if (json_get(params, "responseStatusCode") || json_get(params, "responseErrorReason"))
		fault_keep_reply(browser, session, params);
	else
		on_request(&paused);
}

void network_intercept(struct execution *x, struct browser *browser)
{
	if (browser->pause_requests)
		return;
	browser->pause_requests = true;
	browser->listener = on_event;
	browser->listener_arg = x;
	standing_order(browser, REACH_ALL, "Fetch.enable",
		       json_build("{handleAuthRequests:%b}", x->gateway.proxy_login != NULL));
	if (!x->mocks && !test_has_verb(x->test, "mock"))
		return;
	/* What a page finds in its memory is never asked for. */
	standing_order(browser, REACH_PAGES, "Network.setCacheDisabled",
		       json_build("{cacheDisabled:true}"));
	browser->deep_state = true;
}

void network_attach(struct execution *x, struct browser *browser)
{
	if (x->gateway.headers || x->gateway.proxy_login || x->mocks || fault_pauses_requests(x) ||
	    test_has_verb(x->test, "mock") || test_has_subject(x->test, "sent"))
		network_intercept(x, browser);
}

void network_detach(struct browser *browser)
{
	if (browser->pause_requests)
		browser_tell(browser, REACH_ALL, "Fetch.disable", NULL);
	browser->pause_requests = false;
	browser->listener = NULL;
	browser->alarm_at = 0;
	json_free_indirect(&browser->delayed);
	json_free_indirect(&browser->standing);
}
