#include "browser/writes.h"

#include "core/base/url.h"
#include "core/web/body_fields.h"

bool method_writes(const char *method)
{
	return !text_has_word("GET HEAD OPTIONS", method);
}

bool request_writes(const cJSON *entry)
{
	return method_writes(json_text(entry, "method")) &&
	       !text_has_word("ping cspviolationreport", json_text(entry, "kind"));
}

static bool holds_pattern(const char *text, const char *pattern)
{
	while (text && *pattern) {
		size_t length = strcspn(pattern, "*");

		text = memmem(text, strlen(text), pattern, length);
		text = text ? text + length : NULL;
		pattern += length + (pattern[length] == '*');
	}
	return text != NULL;
}

bool address_is_named(const cJSON *patterns, const char *url)
{
	JSON_EACH (pattern, patterns) {
		if (*pattern->valuestring && holds_pattern(url, pattern->valuestring))
			return true;
	}
	return false;
}

bool address_is_own(const struct frame *frame, const char *url)
{
	AUTO_FREE char *site = url_site(url);
	AUTO_FREE char *own = url_site(frame->tab->main->url);

	return text_equals(site, own);
}

static const char *doubt_of(const struct browser *browser, const struct frame *frame,
			    enum request_kind kind, const char *url)
{
	if (address_is_named(browser->ignored_writes, url))
		return "ignored";
	if (address_is_named(browser->own_writes, url) ||
	    (kind == REQUEST_DOCUMENT && !frame->parent))
		return NULL;
	return address_is_own(frame, url) ? NULL : "tentative";
}

cJSON *write_effect(const struct browser *browser, const struct request_began *request)
{
	const struct frame *frame = request->frame;
	enum request_kind kind = request->kind;
	const char *method = request->method;
	const char *url = request->url;
	bool is_named_beacon = kind == REQUEST_BEACON && address_is_named(browser->own_writes, url);

	if (!frame || !method_writes(method) ||
	    !(kind == REQUEST_DOCUMENT || kind == REQUEST_FETCH || kind == REQUEST_XHR ||
	      is_named_beacon))
		return NULL;
	AUTO_FREE char *fields = body_fields(request->body);
	cJSON *effect =
		json_build("{kind:'write', method:%s, url:%s, fields:%s}", method, url, fields);
	const char *doubt = doubt_of(browser, frame, kind, url);
	if (doubt)
		json_set_bool(effect, doubt, true);
	if (frame->loaded_at > browser->journal->acted_at && kind != REQUEST_DOCUMENT &&
	    !address_is_named(browser->own_writes, url))
		json_set_bool(effect, "on_load", true);
	return effect;
}

bool write_is_foreign(const cJSON *effect)
{
	return json_bool(effect, "ignored") || json_bool(effect, "mocked") ||
	       (json_bool(effect, "tentative") && !json_bool(effect, "read"));
}
