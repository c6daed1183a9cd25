#include "triage/tracker/api.h"

#include "core/base/url.h"
#include "core/web/http_client.h"

enum {
	MAX_RATE_LIMITS = 5,
	MAX_RATE_WAIT_MS = 2 * 60 * 1000,
	UNSTATED_RATE_WAIT_MS = 5000,
	BACK_OFF_MS = 250,
	PACE_MS = 1000,
	MAX_PAGES = 1000,
	MAX_QUOTE_BYTES = 200,
};

bool api_back_off(int tries)
{
	return http_pause((int64_t)BACK_OFF_MS * tries * tries);
}

char *api_repository_path(const char *prefix, const char *forge_title, const char *project,
			  struct error *err)
{
	const char *slash = strchr(project, '/');

	if (!slash || slash == project || !slash[1] || strchr(slash + 1, '/')) {
		error_set(err, EXIT_INVALID, "a %s project is owner/name, not '%s'", forge_title,
			  project);
		return NULL;
	}
	AUTO_FREE char *owner = xstrndup(project, slash - project);
	AUTO_FREE char *encoded_owner = url_encode(owner);
	AUTO_FREE char *encoded_name = url_encode(slash + 1);
	return xformat("%s/%s/%s", prefix, encoded_owner, encoded_name);
}

/* -1 when the answer is no rate limit. */
static int64_t rate_wait(const struct forge *forge, const struct http_answer *answer,
			 int earlier_waits)
{
	if (forge->rate_wait)
		return forge->rate_wait(answer, earlier_waits);
	return answer->status == 429 ? http_retry_after(answer, UNSTATED_RATE_WAIT_MS) : -1;
}

static char *advice(const struct tracker *tracker, const struct http_answer *answer)
{
	const struct forge *forge = tracker->forge;
	int64_t wait = rate_wait(forge, answer, 0);
	int status = answer->status;

	if (wait >= 0)
		return xformat("; this is a rate limit, so try again in %d min",
			       (int)(wait / 60000) + 1);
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
	return xstrdup("");
}

static int refusal(const struct tracker *tracker, const struct http_call *call,
		   const struct http_answer *answer, struct error *err)
{
	const char *location = json_string(answer->headers, "location");
	AUTO_FREE char *masked =
		mask_text(&tracker->mask, location ? location : buf_text(&answer->body));
	AUTO_FREE char *line = text_collapse(masked);
	AUTO_FREE char *quote = text_shorten(line, MAX_QUOTE_BYTES);
	AUTO_FREE char *hint = advice(tracker, answer);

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
		int64_t wait = answered ? rate_wait(tracker->forge, answer, limits) : -1;

		tracker->unsure =
			broke && answer->maybe_delivered && text_equals(call->method, "POST");
		tracker->refused =
			answered && answer->status / 100 == 4 && wait < 0 ? answer->status : 0;
		if (answered && answer->status / 100 == 2)
			return 0;
		if (answered)
			refusal(tracker, call, answer, err);
		if (wait >= 0 && ++limits <= MAX_RATE_LIMITS && wait <= MAX_RATE_WAIT_MS &&
		    http_pause(wait))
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
		const char *start = rel ? text_last_byte(links, '<', rel - links) : NULL;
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

/*
 * Only an id is taken from the redirect, and only if it names this server. Only the first call
 * counts: later on, a redirect speaks of one issue that was transferred.
 */
static bool follow_move(struct tracker *tracker, const struct http_answer *answer)
{
	const char *moved_path = tracker->forge->moved_path;
	const char *location = json_text(answer->headers, "location");

	if (!moved_path || tracker->answered || tracker->moved || answer->status / 100 != 3)
		return false;
	AUTO_FREE char *stem = xformat("%s%s", tracker->server, moved_path);
	size_t digits =
		text_starts(location, stem) ? strspn(location + strlen(stem), "0123456789") : 0;
	if (!digits)
		return false;
	free(tracker->api);
	tracker->api = xstrndup(location, strlen(stem) + digits);
	tracker->moved = true;
	return true;
}

static void pace(struct tracker *tracker, const char *method)
{
	int unpaced = tracker->forge->unpaced_writes;

	if (unpaced && !text_equals(method, "GET") && ++tracker->writes > unpaced)
		http_pause(PACE_MS);
}

/* `next`, if not NULL, gets the path of the following page. */
static cJSON *exchange(struct tracker *tracker, struct http_call call, const char *path,
		       char **next, struct error *err)
{
	AUTO_FREE char *url = xformat("%s%s", tracker->api, path);
	AUTO_ANSWER struct http_answer answer = {0};

	call.url = url;
	call.headers = tracker->headers;
	pace(tracker, call.method);
	if (send_patiently(tracker, &call, &answer, err) < 0) {
		if (follow_move(tracker, &answer))
			return exchange(tracker, call, path, next, err);
		tracker->breakdowns += !tracker->refused || tracker->refused == 401;
		return NULL;
	}
	tracker->answered = true;
	if (answer.status == 204)
		return cJSON_CreateObject();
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
