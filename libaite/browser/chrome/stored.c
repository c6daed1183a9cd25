/* What Chrome still holds of the answers that a page was given. */
#include "browser/chrome/chrome.h"
#include "core/base/encoding.h"

enum {
	RESOURCE_MAX_BYTES = 2 * 1024 * 1024,
	RESOURCES_MAX_BYTES = 24 * 1024 * 1024,
};

enum call_end chrome_read_answer(struct browser *browser, const cJSON *exchange, int64_t deadline,
				 struct buf *body)
{
	AUTO_JSON cJSON *result = NULL;
	enum call_end end = browser_call(
		browser, json_string(exchange, "route"), "Network.getResponseBody",
		json_build("{requestId:%s}", json_text(exchange, "id")), deadline, &result);

	if (json_bool(result, "base64Encoded"))
		base64_decode(json_text(result, "body"), body);
	else
		buf_add_text(body, json_text(result, "body"));
	return end;
}

struct reading {
	struct browser *browser;
	const char *route;
	int64_t deadline;
	cJSON *resources;
	size_t bytes;
};

static void read_resource(struct reading *reading, const char *frame, const cJSON *resource)
{
	const char *url = json_text(resource, "url");
	AUTO_JSON cJSON *result = NULL;

	if (!text_has_word("Image Font Stylesheet", json_text(resource, "type")) ||
	    text_starts(url, "data:") || json_get(reading->resources, url) ||
	    json_number(resource, "contentSize", 0) > RESOURCE_MAX_BYTES ||
	    reading->bytes > RESOURCES_MAX_BYTES || clock_left(reading->deadline) == 0 ||
	    browser_call(reading->browser, reading->route, "Page.getResourceContent",
			 json_build("{frameId:%s, url:%s}", frame, url), reading->deadline,
			 &result))
		return;
	const char *content = json_text(result, "content");
	AUTO_FREE char *encoded = json_bool(result, "base64Encoded")
					  ? xstrdup(content)
					  : base64_encode(content, strlen(content));
	reading->bytes += strlen(encoded);
	json_set(reading->resources, url,
		 json_build("{type:%s, base64:%s}", json_text(resource, "mimeType"), encoded));
}

static void read_tree(struct reading *reading, const cJSON *tree)
{
	JSON_EACH (resource, json_get(tree, "resources"))
		read_resource(reading, json_text(json_get(tree, "frame"), "id"), resource);
	JSON_EACH (child, json_get(tree, "childFrames"))
		read_tree(reading, child);
}

void chrome_read_resources(struct browser *browser, const struct tab *tab, int64_t deadline,
			   cJSON *resources)
{
	struct reading reading = {browser, NULL, deadline, resources, 0};

	JSON_EACH (known, resources)
		reading.bytes += strlen(json_text(known, "base64"));
	for (const struct frame *frame = browser->frames; frame; frame = frame->next) {
		AUTO_JSON cJSON *result = NULL;

		if (frame->tab != tab || frame->gone ||
		    (frame->parent && text_equals(frame->parent->route, frame->route)))
			continue;
		AUTO_FREE char *route = xstrdup(frame->route);
		reading.route = route;
		browser_call(browser, route, "Page.getResourceTree", NULL, deadline, &result);
		read_tree(&reading, json_get(result, "frameTree"));
	}
}
