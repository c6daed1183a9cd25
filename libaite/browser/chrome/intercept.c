/* Holding requests, by the Fetch domain. */
#include "browser/chrome/chrome.h"
#include "browser/standing.h"
#include "core/base/encoding.h"

/* Chrome has words for these, and refuses any other status that comes without. */
static const char PHRASED[] = "200 201 202 204 206 301 302 303 304 307 308 400 401 402 403 404 405 "
			      "406 408 409 410 412 413 415 429 500 501 502 503 504";

static void set_alarm(struct browser *browser, int64_t due)
{
	if (!browser->alarm_at || due < browser->alarm_at)
		browser->alarm_at = due;
}

/* Takes params. */
static void answer(const struct held *held, int delay, const char *method, cJSON *params)
{
	struct browser *browser = held->browser;

	json_set_string(params, "requestId", held->id);
	if (delay == 0) {
		browser_send(browser, held->session, method, params);
		return;
	}
	if (!browser->delayed)
		browser->delayed = cJSON_CreateArray();
	cJSON_AddItemToArray(browser->delayed,
			     json_build("{due:%l, session:%s, method:%s, params:%J}",
					clock_ms() + delay, held->session, method, params));
	set_alarm(browser, clock_ms() + delay);
}

static void send_due(struct browser *browser)
{
	for (cJSON *next, *late = json_first(browser->delayed); late; late = next) {
		int64_t due = (int64_t)json_number(late, "due", 0);

		next = late->next;
		if (clock_left(due) > 0) {
			set_alarm(browser, due);
			continue;
		}
		browser_send(browser, json_text(late, "session"), json_text(late, "method"),
			     cJSON_DetachItemFromObject(late, "params"));
		cJSON_Delete(cJSON_DetachItemViaPointer(browser->delayed, late));
	}
}

void chrome_release(const struct held *held, int delay, cJSON *headers, bool holds_reply)
{
	answer(held, delay, "Fetch.continueRequest",
	       json_build("{headers:%J, interceptResponse:%J}", headers,
			  holds_reply ? cJSON_CreateTrue() : NULL));
}

void chrome_fulfil(const struct held *held, int delay, int status, cJSON *headers,
		   const char *base64_body)
{
	AUTO_FREE char *digits = xformat("%d", status);

	answer(held, delay, "Fetch.fulfillRequest",
	       json_build("{responseCode:%d, responsePhrase:%s, responseHeaders:%J, body:%s}",
			  status, text_has_word(PHRASED, digits) ? NULL : "Mocked", headers,
			  base64_body));
}

void chrome_refuse(const struct held *held, int delay)
{
	answer(held, delay, "Fetch.failRequest", json_build("{errorReason:'ConnectionFailed'}"));
}

static void on_body(struct browser *browser, const char *session, const cJSON *result)
{
	AUTO_BUF struct buf body = {0};

	(void)session;
	if (json_bool(result, "base64Encoded"))
		base64_decode(json_text(result, "body"), &body);
	else
		buf_add_text(&body, json_text(result, "body"));
	if (browser->interceptor)
		browser->interceptor->on_body(browser, &body, browser->interceptor->arg);
}

void chrome_read_reply(const struct held *held)
{
	browser_send_then(held->browser, held->session, "Fetch.getResponseBody",
			  json_build("{requestId:%s}", held->id), on_body);
}

void chrome_bypass_cache(struct browser *browser)
{
	standing_order(browser, REACH_PAGES, "Network.setCacheDisabled",
		       json_build("{cacheDisabled:true}"));
	browser->deep_state = true;
}

/* A proxy that refuses the login asks again, for the same request. */
static void on_challenge(const struct held *held, const cJSON *challenge)
{
	struct browser *browser = held->browser;
	const char *login = browser->interceptor->proxy_login;
	bool gives = login && json_is(challenge, "source", "Proxy") &&
		     !json_get(browser->challenged, held->id);
	AUTO_FREE char *user = gives ? xstrndup(login, strcspn(login, ":")) : NULL;

	if (!browser->challenged)
		browser->challenged = cJSON_CreateObject();
	json_set_bool(browser->challenged, held->id, true);
	answer(held, 0, "Fetch.continueWithAuth",
	       json_build("{authChallengeResponse:{response:%s, username:%s, password:%s}}",
			  gives ? "ProvideCredentials" : "CancelAuth", user,
			  gives && strchr(login, ':') ? strchr(login, ':') + 1 : NULL));
}

static void on_event(struct browser *browser, const char *session, const char *method,
		     const cJSON *params)
{
	const struct interceptor *interceptor = browser->interceptor;
	const struct held held = {
		.browser = browser,
		.session = session,
		.id = json_text(params, "requestId"),
		.traffic_id = json_string(params, "networkId"),
		.frame = json_text(params, "frameId"),
		.kind = json_text(params, "resourceType"),
		.request = json_get(params, "request"),
		.status = json_int(params, "responseStatusCode", 0),
		.reply_headers = json_get(params, "responseHeaders"),
	};

	if (text_equals(method, ALARM_EVENT))
		send_due(browser);
	else if (text_equals(method, "Fetch.authRequired"))
		on_challenge(&held, json_get(params, "authChallenge"));
	else if (!text_equals(method, "Fetch.requestPaused"))
		return;
	else if (held.status || json_get(params, "responseErrorReason"))
		interceptor->on_reply(&held, interceptor->arg);
	else
		interceptor->on_request(&held, interceptor->arg);
}

void chrome_intercept(struct browser *browser, const struct interceptor *interceptor)
{
	if (interceptor)
		standing_order(
			browser, REACH_ALL, "Fetch.enable",
			json_build("{handleAuthRequests:%b}", interceptor->proxy_login != NULL));
	else if (browser->interceptor)
		browser_tell(browser, REACH_ALL, "Fetch.disable", NULL);
	browser->interceptor = interceptor;
	browser->listener = interceptor ? on_event : NULL;
	browser->alarm_at = 0;
	json_free_indirect(&browser->delayed);
	json_free_indirect(&browser->challenged);
}
