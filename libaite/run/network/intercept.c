/* Each held request: answered by a mock or a fault, or let go with the gateway's headers. */
#include "browser/flights.h"
#include "browser/net.h"
#include "browser/operations.h"
#include "run/faults/fault.h"
#include "run/network/answer.h"
#include "run/network/network.h"
#include "run/recall/hold.h"
#include "run/suite/script_scan.h"
#include "run/visitors/visitor.h"

/* These are dropped at a redirect, where the next request is held anew. The page's own stand. */
static void let_go(struct execution *x, const struct held *held, int delay, bool wants_reply)
{
	const cJSON *added = gateway_headers(&x->gateway, json_text(held->request, "url"));
	cJSON *headers = added ? cJSON_CreateArray() : NULL;

	JSON_EACH (header, added ? json_get(held->request, "headers") : NULL)
		headers_add(headers, header->string, cJSON_GetStringValue(header));
	JSON_EACH (header, added)
		headers_add(headers, header->string, header->valuestring);
	held->browser->can->release(held, delay, headers, wants_reply);
}

static void answer_as(struct execution *x, const struct held *held, const cJSON *mock, int delay)
{
	AUTO_JSON cJSON *answer = mock_answer(mock, held->request, held->kind == REQUEST_DOCUMENT);

	if (!answer)
		let_go(x, held, delay, false);
	else if (json_bool(answer, "fail"))
		held->browser->can->refuse(held, delay);
	else
		held->browser->can->fulfil(held, delay, json_int(answer, "status", 0),
					   cJSON_DetachItemFromObject(answer, "headers"),
					   json_string(answer, "body"));
}

static void use_mock(struct execution *x, const struct held *held, cJSON *mock)
{
	json_set_number(mock, "answered", json_int(mock, "answered", 0) + 1);
	if (json_get(mock, "times"))
		network_recast(x);
	if (!json_bool(mock, "passes"))
		flights_note_mocked(&x->journal, held->traffic_id);
	answer_as(x, held, mock, json_int(mock, "delay", 0));
}

static void on_request(const struct held *held, void *arg)
{
	struct execution *x = arg;
	cJSON *mock = mocks_match(x->mocks, held->request);
	bool wants_reply = false;

	held->browser->changes++;
	if (request_is_preflight(held->request)) {
		answer_as(x, held, mock, 0);
		return;
	}
	sent_note(x, held->request);
	if (mock && !x->journal.offline)
		use_mock(x, held, mock);
	else if (!hold_stops(x, held) && !fault_answers(x, held, &wants_reply))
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

static bool needs_net(const struct execution *x)
{
	return x->mocks || x->journal.offline || json_get(x->test, "fault") ||
	       test_has_verb(x->test, "mock") || test_has_verb(x->test, "offline") ||
	       test_has_verb(x->test, "online");
}

static void cast(const struct execution *x, struct browser *browser)
{
	net_cast(browser, json_build("{mocks:%j, offline:%b}", x->mocks, x->journal.offline));
}

void network_recast(struct execution *x)
{
	for (const struct visitor *visitor = x->visitors; visitor; visitor = visitor->next)
		cast(x, visitor->browser);
}

void network_attach(struct execution *x, struct browser *browser)
{
	if (needs_net(x))
		cast(x, browser);
	if (needs_net(x) || x->gateway.headers || x->gateway.proxy_login ||
	    test_has_subject(x->test, "sent"))
		network_intercept(x, browser);
}

void network_detach(struct browser *browser)
{
	browser->can->intercept(browser, NULL);
	json_free_indirect(&browser->standing);
}
