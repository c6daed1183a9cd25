#include "triage/tracker/api.h"

#include "core/web/http_client.h"

enum {
	MAX_RATE_LIMITS = 5,
	MAX_RATE_WAIT_MS = 2 * 60 * 1000,
	UNSTATED_RATE_WAIT_MS = 5000,
	BACK_OFF_MS = 250,
	MAX_PAGES = 1000,
	MAX_QUOTE_BYTES = 200,
};

bool api_back_off(int tries)
{
	return http_pause((int64_t)BACK_OFF_MS * tries * tries);
}

static char *advice(const struct tracker *tracker, int status)
{
	const struct forge *forge = tracker->forge;

	if (status / 100 == 3)
		return xformat(
			"; the token follows no redirect, so correct --%s-url or --%s-project",
			forge->name, forge->name);
	if (status == 401 || status == 403)
		return xformat("; %s must hold a token that may write issues",
			       forge->token_variable);
	if (status == 404 || status == 405)
		return xformat("; is '%s' the project's present name, and may the token see it?",
			       tracker->project);
	return xstrdup(status == 429 ? "; try again later" : "");
}

static int refusal(const struct tracker *tracker, const struct http_call *call,
		   const struct http_answer *answer, struct error *err)
{
	const char *location = json_string(answer->headers, "location");
	AUTO_FREE char *masked =
		mask_text(&tracker->mask, location ? location : buf_text(&answer->body));
	AUTO_FREE char *line = text_collapse(masked);
	AUTO_FREE char *quote = text_shorten(line, MAX_QUOTE_BYTES);
	AUTO_FREE char *hint = advice(tracker, answer->status);

	return error_set(err, EXIT_OUTSIDE, "%s answered %d to %s %.*s (%s)%s",
			 tracker->forge->title, answer->status, call->method,
			 (int)strcspn(call->url, "?"), call->url, quote, hint);
}

/* Returns 0 with a 2xx answer. */
static int send_patiently(struct tracker *tracker, const struct http_call *call,
			  struct http_answer *answer, struct error *err)
{
	for (int tries = 0, limits = 0;;) {
		http_answer_release(answer);
		bool answered = http_send(call, answer, err) == 0;
		bool broke = answered ? answer->status >= 500 : err->exit == EXIT_OUTSIDE;
		int64_t wait = http_retry_after(answer, UNSTATED_RATE_WAIT_MS);

		tracker->unsure =
			broke && answer->maybe_delivered && text_equals(call->method, "POST");
		if (answered && answer->status / 100 == 2)
			return 0;
		if (answered)
			refusal(tracker, call, answer, err);
		if (answer->status == 429 && ++limits <= MAX_RATE_LIMITS &&
		    wait <= MAX_RATE_WAIT_MS && http_pause(wait))
			continue;
		if (!broke || tracker->unsure || ++tries == API_TRIES || !api_back_off(tries))
			return -1;
	}
}

/* Only the query of the next page's address is used: the token goes nowhere that a reply names. */
static char *next_page(const char *path, const cJSON *headers)
{
	int stem = (int)strcspn(path, "?");

	JSON_EACH (header, headers) {
		const char *links = header->valuestring;
		const char *rel =
			text_equals(header->string, "link") ? strstr(links, "rel=\"next\"") : NULL;
		const char *start = rel ? memrchr(links, '<', rel - links) : NULL;
		const char *query = start ? start + strcspn(start, "?>") : "";

		if (*query == '?')
			return xformat("%.*s%.*s", stem, path, (int)strcspn(query, ">"), query);
	}
	long page = strtol(json_text(headers, "x-next-page"), NULL, 10);
	const char *old_page = strstr(path, "&page=");
	if (page <= 0)
		return NULL;
	return xformat("%.*s&page=%ld", old_page ? (int)(old_page - path) : (int)strlen(path), path,
		       page);
}

/* `next`, if not NULL, gets the path of the following page. */
static cJSON *exchange(struct tracker *tracker, struct http_call call, const char *path,
		       char **next, struct error *err)
{
	AUTO_FREE char *url = xformat("%s%s", tracker->api, path);
	AUTO_ANSWER struct http_answer answer = {0};

	call.url = url;
	call.headers = tracker->headers;
	if (send_patiently(tracker, &call, &answer, err) < 0)
		return NULL;
	cJSON *reply = json_parse(buf_text(&answer.body), answer.body.length, err);
	if (!reply) {
		refusal(tracker, &call, &answer, err);
		error_prefix(err, "the reply is not JSON");
	}
	if (next)
		*next = next_page(path, answer.headers);
	return reply;
}

cJSON *api_send(struct tracker *tracker, const char *method, const char *path, const cJSON *json,
		struct error *err)
{
	return exchange(tracker, (struct http_call){.method = method, .json = json}, path, NULL,
			err);
}

cJSON *api_upload(struct tracker *tracker, const char *path, const char *field, const char *png,
		  struct error *err)
{
	AUTO_JSON cJSON *parts = json_build("[{name:%s, file:%s, type:'image/png'}]", field, png);

	return exchange(tracker, (struct http_call){.method = "POST", .parts = parts}, path, NULL,
			err);
}

cJSON *api_list(struct tracker *tracker, const char *path, struct error *err)
{
	AUTO_JSON cJSON *items = cJSON_CreateArray();
	AUTO_FREE char *next = xstrdup(path);

	for (int pages = 0; next; pages++) {
		AUTO_FREE char *here = next;

		next = NULL;
		AUTO_JSON cJSON *page =
			exchange(tracker, (struct http_call){.method = "GET"}, here, &next, err);
		if (!page)
			return NULL;
		if (!cJSON_IsArray(page) || pages == MAX_PAGES) {
			error_set(err, EXIT_OUTSIDE, "%s's answer to %s is not a list that ends",
				  tracker->forge->title, path);
			return NULL;
		}
		while (page->child)
			cJSON_AddItemToArray(items, cJSON_DetachItemViaPointer(page, page->child));
	}
	return json_steal(&items);
}
