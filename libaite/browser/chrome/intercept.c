/* Holding requests, by the Fetch domain. */
#include "browser/chrome/chrome.h"
#include "core/base/encoding.h"

/* Chrome has words for these, and refuses any other status that comes without. */
static const char PHRASED[] = "200 201 202 204 206 301 302 303 304 307 308 400 401 402 403 404 405 "
			      "406 408 409 410 412 413 415 429 500 501 502 503 504";

/* Takes params. */
static void answer(const struct held *held, int delay, const char *method, cJSON *params)
{
	json_set_string(params, "requestId", held->id);
	browser_send_after(held->browser, delay, held->route, method, params);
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

static void on_body(struct browser *browser, const struct reply *reply)
{
	const cJSON *result = reply->result;
	AUTO_BUF struct buf body = {0};

	if (json_bool(result, "base64Encoded"))
		base64_decode(json_text(result, "body"), &body);
	else
		buf_add_text(&body, json_text(result, "body"));
	if (browser->interceptor)
		browser->interceptor->on_body(json_text(reply->about, "id"), &body,
					      browser->interceptor->arg);
}

void chrome_read_reply(const struct held *held)
{
	browser_send(held->browser, held->route, "Fetch.getResponseBody",
		     json_build("{requestId:%s}", held->id));
	browser_then(held->browser, on_body, json_build("{id:%s}", held->id));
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

static void on_held(struct browser *browser, const char *session, const cJSON *params)
{
	const struct interceptor *interceptor = browser->interceptor;
	const cJSON *told = json_get(params, "request");
	AUTO_JSON cJSON *request = json_build(
		"{method:%s, url:%s, headers:%j, has_body:%b, pieces:%j}",
		json_text(told, "method"), json_text(told, "url"), json_get(told, "headers"),
		json_bool(told, "hasPostData"), json_get(told, "postDataEntries"));
	const struct held held = {
		.browser = browser,
		.route = session,
		.id = json_text(params, "requestId"),
		.traffic_id = json_string(params, "networkId"),
		.frame = json_text(params, "frameId"),
		.kind = request_kind_named(json_text(params, "resourceType")),
		.request = request,
		.status = json_int(params, "responseStatusCode", 0),
		.reply_headers = json_get(params, "responseHeaders"),
	};

	if (text_ends(json_text(held.request, "url"), BLANK_PATH))
		chrome_fulfil(&held, 0, 200,
			      json_build("[{name:'Content-Type', value:'text/html'}]"),
			      BLANK_BASE64);
	else if (!interceptor)
		return;
	else if (json_get(params, "authChallenge"))
		on_challenge(&held, json_get(params, "authChallenge"));
	else if (held.status || json_get(params, "responseErrorReason"))
		interceptor->on_reply(&held, interceptor->arg);
	else
		interceptor->on_request(&held, interceptor->arg);
}

const struct chrome_event intercept_events[] = {
	{"Fetch.requestPaused", on_held},
	{"Fetch.authRequired", on_held},
	{NULL, NULL},
};

void chrome_serve_blank(struct browser *browser, const struct tab *tab, bool enabled)
{
	if (!browser->interceptor)
		browser_send(browser, tab->route, enabled ? "Fetch.enable" : "Fetch.disable",
			     enabled ? json_build("{patterns:[{urlPattern:%s}]}", "*" BLANK_PATH)
				     : NULL);
	browser_send(browser, tab->route, "Network.setBypassServiceWorker",
		     json_build("{bypass:%b}", enabled));
}

/* Chrome sends on whatever is still held when it is told to stop holding. */
static void answer_early(struct browser *browser)
{
	JSON_EACH (late, browser->delayed)
		browser_send(browser, json_string(late, "route"), json_text(late, "method"),
			     cJSON_DetachItemFromObject(late, "params"));
	json_free_indirect(&browser->delayed);
}

void chrome_intercept(struct browser *browser, const struct interceptor *interceptor)
{
	answer_early(browser);
	if (interceptor)
		standing_order(
			browser, REACH_ALL, "Fetch.enable",
			json_build("{handleAuthRequests:%b}", interceptor->proxy_login != NULL));
	else if (browser->interceptor)
		browser_tell(browser, REACH_ALL, "Fetch.disable", NULL);
	browser->interceptor = interceptor;
	json_free_indirect(&browser->challenged);
}
