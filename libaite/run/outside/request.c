/* `request`: an HTTP call with the visitor's cookies, and the redirects that follow it. */
#include "core/base/interrupt.h"
#include "core/web/http_client.h"
#include "run/outside/address.h"
#include "run/outside/cookie_jar.h"
#include "run/outside/failure.h"
#include "run/outside/request_plan.h"

enum {
	MAX_REDIRECTS = 20
};

static void drop_content(struct request_plan *plan)
{
	if (!text_equals(plan->method, "HEAD"))
		replace_string(&plan->method, "GET");
	cJSON_Delete(cJSON_DetachItemViaPointer(plan->headers,
						request_plan_header(plan, "Content-Type")));
	json_free_indirect(&plan->parts);
	buf_release(&plan->body);
}

/*
 * Turns the plan into the request that a redirect asks for, or returns false. Headers, passwords
 * and bodies go only to the origin that the script named.
 */
static bool follow(struct request_plan *plan, const struct http_answer *answer)
{
	const char *location = json_string(answer->headers, "location");
	int status = answer->status;
	bool becomes_get = status == 303 ||
			   ((status == 301 || status == 302) && text_equals(plan->method, "POST"));

	if (!location || !((status >= 301 && status <= 303) || status == 307 || status == 308))
		return false;
	AUTO_FREE char *url = address_join(plan->url, location);
	AUTO_FREE char *here = http_origin(plan->url);
	AUTO_FREE char *there = url ? http_origin(url) : NULL;
	bool leaves = !text_equals(here, there);
	if (!there || (leaves && !becomes_get && !text_has_word("GET HEAD", plan->method)))
		return false;
	if (becomes_get || leaves)
		drop_content(plan);
	if (leaves) {
		replace_string(&plan->basic, NULL);
		cJSON_Delete(plan->headers);
		plan->headers = cJSON_CreateArray();
	}
	replace_string(&plan->url, url);
	return true;
}

/* The script's own headers and password stand. */
static cJSON *all_headers(const struct outside *outside, const struct request_plan *plan)
{
	cJSON *headers = json_copy(plan->headers);

	JSON_EACH (added, gateway_headers(outside->gateway, plan->url)) {
		AUTO_FREE char *line = xformat("%s: %s", added->string, added->valuestring);

		if (!request_plan_header(plan, added->string) &&
		    !(plan->basic && strcasecmp(added->string, "Authorization") == 0))
			cJSON_AddItemToArray(headers, cJSON_CreateString(line));
	}
	return headers;
}

static int send_once(const struct outside *outside, const struct request_plan *plan,
		     const cJSON *jar, struct http_answer *answer, struct error *err)
{
	const struct gateway *gateway = outside->gateway ? outside->gateway : &(struct gateway){0};
	AUTO_JSON cJSON *headers = all_headers(outside, plan);
	struct http_call call = {
		.method = plan->method,
		.url = plan->url,
		.headers = headers,
		.proxy = gateway->proxy,
		.trust = gateway->trust,
		.insecure = gateway->insecure,
		.basic = plan->basic,
		.body = &plan->body,
		.parts = plan->parts,
		.cookie_jar = request_plan_header(plan, "Cookie") ? NULL : jar,
		.deadline = outside->deadline,
	};

	if (http_send(&call, answer, err) == 0)
		return 0;
	if (err->exit == EXIT_INVALID)
		return outside_wrong(outside, err, "E003", "%s", err->text);
	return interrupt_pending() ? -1 : outside_found(outside, err, "%s", err->text);
}

static int send_and_follow(const struct outside *outside, struct request_plan *plan,
			   bool may_follow, const cJSON *cookies, struct reply *reply,
			   struct error *err)
{
	AUTO_JSON cJSON *jar = cookie_jar_from_chrome(cookies);

	for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
		AUTO_ANSWER struct http_answer answer = {0};

		if (send_once(outside, plan, jar, &answer, err) < 0)
			return -1;
		if (!request_plan_header(plan, "Cookie")) {
			cookie_jar_changes(jar, answer.cookie_jar, answer.headers, reply->cookies);
			cJSON_Delete(jar);
			jar = json_steal(&answer.cookie_jar);
		}
		if (may_follow && follow(plan, &answer))
			continue;
		reply->url = xstrdup(plan->url);
		reply->status = answer.status;
		reply->body = answer.body;
		answer.body = (struct buf){0};
		return 0;
	}
	return outside_found(outside, err, "more than %d redirects", MAX_REDIRECTS);
}

int outside_request(const struct outside *outside, const cJSON *command, const cJSON *cookies,
		    struct reply *reply, struct error *err)
{
	bool expects_redirect = json_int(json_get(command, "options"), "status", 0) / 100 == 3;
	struct request_plan plan;
	int outcome = request_plan_make(outside, command, &plan, err);

	*reply = (struct reply){.cookies = cJSON_CreateArray()};
	if (outcome == 0)
		outcome = send_and_follow(outside, &plan, !expects_redirect, cookies, reply, err);
	if (outcome < 0)
		reply_release(reply);
	request_plan_release(&plan);
	return outcome;
}

void reply_release(struct reply *reply)
{
	free(reply->url);
	buf_release(&reply->body);
	cJSON_Delete(reply->cookies);
	*reply = (struct reply){0};
}
