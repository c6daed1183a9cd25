/* The requests that pages have sent, for `sent:`. */
#include "core/base/encoding.h"
#include "core/base/url.h"
#include "run/network/network.h"
#include "run/network/route.h"

enum {
	MOST_NAMED = 3
};

static bool is_recent(const struct execution *x, const cJSON *sent)
{
	return json_int(sent, "step", 0) >= x->step - 1;
}

void sent_note(struct execution *x, const cJSON *request)
{
	if (!x->sent)
		x->sent = cJSON_CreateArray();
	while (json_first(x->sent) && !is_recent(x, json_first(x->sent)))
		cJSON_DeleteItemFromArray(x->sent, 0);
	cJSON_AddItemToArray(x->sent,
			     json_build("{step:%d, method:%s, url:%s, pieces:%j}", x->step,
					json_text(request, "method"), json_text(request, "url"),
					json_get(request, "postDataEntries")));
}

static bool fits(const char *route, const cJSON *sent)
{
	AUTO_FREE char *method = xstrndup(route, strcspn(route, " "));
	const char *pattern = route + strlen(method);

	return route_matches(method, pattern + strspn(pattern, " "), json_text(sent, "method"),
			     json_text(sent, "url"));
}

int sent_count(const struct execution *x, const char *route, struct buf *body)
{
	const cJSON *newest = NULL;
	int count = 0;

	JSON_EACH (sent, x->sent) {
		if (!is_recent(x, sent) || !fits(route, sent))
			continue;
		newest = sent;
		count++;
	}
	JSON_EACH (piece, body ? json_get(newest, "pieces") : NULL)
		base64_decode(json_text(piece, "bytes"), body);
	return count;
}

char *sent_instead(const struct execution *x, const char *route)
{
	AUTO_JSON cJSON *latest = cJSON_CreateArray();
	struct buf words = {0};

	JSON_EACH (sent, x->sent) {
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
