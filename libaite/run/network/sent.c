/* The requests that pages have sent, for `sent:`. x->sent is {requests, files}. */
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/url.h"
#include "run/network/network.h"
#include "run/network/route.h"

enum {
	MOST_NAMED = 3,
	FILE_MAX_BYTES = 256 << 20,
};

static bool is_recent(const struct execution *x, const cJSON *sent)
{
	return json_int(sent, "step", 0) >= x->step - 1;
}

/* Takes the item. */
static void add(struct execution *x, const char *list, cJSON *item)
{
	if (!x->sent)
		x->sent = cJSON_CreateObject();
	json_append(x->sent, list, item);
}

void sent_note(struct execution *x, const cJSON *request)
{
	cJSON *requests = json_get(x->sent, "requests");

	while (json_first(requests) && !is_recent(x, json_first(requests)))
		cJSON_DeleteItemFromArray(requests, 0);
	add(x, "requests",
	    json_build("{step:%d, method:%s, url:%s, has_body:%b, pieces:%j, files:%j}", x->step,
		       json_text(request, "method"), json_text(request, "url"),
		       json_bool(request, "has_body"), json_get(request, "pieces"),
		       json_get(x->sent, "files")));
}

void sent_expect_file(struct execution *x, const char *path)
{
	add(x, "files", cJSON_CreateString(path));
}

static bool fits(const char *route, const cJSON *sent)
{
	AUTO_FREE char *method = xstrndup(route, strcspn(route, " "));
	const char *pattern = route + strlen(method);

	return route_matches(method, pattern + strspn(pattern, " "), json_text(sent, "method"),
			     json_text(sent, "url"));
}

cJSON *sent_next(const struct execution *x, const char *route, const cJSON *after)
{
	cJSON *sent = after ? after->next : json_first(json_get(x->sent, "requests"));

	while (sent && !(is_recent(x, sent) && fits(route, sent)))
		sent = sent->next;
	return sent;
}

/* The uploaded file that the form's last part names. Two of one name cannot be told apart. */
static const char *file_named_by(const cJSON *sent, const struct buf *body)
{
	static const char key[] = "filename=\"";
	const char *end = buf_text(body) + body->length;
	const char *name = NULL;
	const char *found = NULL;

	for (const char *at = buf_text(body);
	     (at = memmem(at, (size_t)(end - at), key, strlen(key)));)
		name = at += strlen(key);
	JSON_EACH (file, name ? json_get(sent, "files") : NULL) {
		AUTO_FREE char *quoted = xformat("%s\"", path_name(file->valuestring));

		if (!text_starts(name, quoted))
			continue;
		if (found && !text_equals(found, file->valuestring))
			return NULL;
		found = file->valuestring;
	}
	return found;
}

/* The browser tells a file from disk only as a gap. */
bool sent_body(const cJSON *sent, struct buf *body)
{
	bool is_whole = json_first(json_get(sent, "pieces")) || !json_bool(sent, "has_body");
	struct error unread;

	JSON_EACH (piece, json_get(sent, "pieces")) {
		if (json_string(piece, "bytes")) {
			base64_decode(json_text(piece, "bytes"), body);
			continue;
		}
		const char *file = file_named_by(sent, body);
		is_whole &= file && file_read(file, FILE_MAX_BYTES, body, &unread) == 0;
	}
	return is_whole;
}

char *sent_instead(const struct execution *x, const char *route)
{
	AUTO_JSON cJSON *latest = cJSON_CreateArray();
	struct buf words = {0};

	JSON_EACH (sent, json_get(x->sent, "requests")) {
		const char *method = json_text(sent, "method");
		AUTO_FREE char *named =
			xformat("%s %s", method, url_after_origin(json_text(sent, "url")));
		bool is_alike = text_starts(route, method) || !text_equals(method, "GET");

		if (is_recent(x, sent) && is_alike && !json_list_has(latest, named))
			cJSON_AddItemToArray(latest, cJSON_CreateString(named));
		if (cJSON_GetArraySize(latest) > MOST_NAMED)
			cJSON_DeleteItemFromArray(latest, 0);
	}
	JSON_EACH (named, latest)
		buf_format(&words, "%s%s", words.length ? ", " : "only ", named->valuestring);
	if (!words.length)
		buf_add_text(&words, "no such request");
	return buf_detach(&words);
}
