#include "browser/writes.h"

#include <ctype.h>

#include "core/base/url.h"

/* Apps post their counters and logs with fetch() as often as with a beacon. */
static const char MEASURING_WORDS[] = "analytics telemetry beacon heartbeat keepalive rum pageview "
				      "csp sentry presence";
/* After one of those, these name the counter itself and not something that the app stores. */
static const char COUNTING_WORDS[] = "collect track event events click hit log ping batch envelope";

/* An app sends these when they fall due, beside whatever an action is for. */
static const char UPKEEP_WORDS[] =
	"token refresh csrf nonce session auth oauth draft drafts autosave "
	"autosaves preferences prefs seen viewed ping log logs track "
	"metrics events preview validate";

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

static bool is_first_party(const struct frame *frame, const char *url)
{
	AUTO_FREE char *site = url_site(url);
	AUTO_FREE char *own = url_site(frame->tab->main->url);

	return text_equals(site, own);
}

/* Words end at anything but a letter, and before a capital: /sendBeacon, /cdn-cgi/rum. */
static bool path_has_word(const char *path, const char *words)
{
	while (*path) {
		size_t length = isalpha((unsigned char)*path) != 0;

		while (length && islower((unsigned char)path[length]))
			length++;
		AUTO_FREE char *word = xstrndup(path, length);
		word[0] = (char)tolower((unsigned char)word[0]);
		if (length && text_has_word(words, word))
			return true;
		path += length ? length : 1;
	}
	return false;
}

/* The field that says why the address may not be the app's, or NULL. */
static const char *doubt_of_path(const char *url)
{
	AUTO_FREE char *path = url_path(url);
	const char *last = strrchr(path, '/');

	if (!last || !(path_has_word(path, MEASURING_WORDS) || text_starts(path, "/cdn-cgi/")))
		return NULL;
	bool counts = path_has_word(last, MEASURING_WORDS) || path_has_word(last, COUNTING_WORDS);
	return counts ? "tentative" : "measures";
}

bool address_is_counter(const char *url)
{
	return text_equals(doubt_of_path(url), "tentative");
}

bool address_measures(const char *path)
{
	return path_has_word(path, MEASURING_WORDS);
}

bool address_is_upkeep(const char *path)
{
	return path_has_word(path, UPKEEP_WORDS);
}

static const char *doubt_of(const struct browser *browser, const struct frame *frame,
			    const char *type, const char *url)
{
	if (address_is_named(browser->ignored_writes, url))
		return "ignored";
	if (address_is_named(browser->own_writes, url) ||
	    (text_equals(type, "Document") && !frame->parent))
		return NULL;
	return is_first_party(frame, url) ? doubt_of_path(url) : "tentative";
}

cJSON *write_effect(const struct browser *browser, const struct frame *frame, const char *type,
		    const cJSON *request)
{
	const char *method = json_text(request, "method");
	const char *url = json_text(request, "url");
	bool is_named_beacon =
		text_equals(type, "Ping") && address_is_named(browser->own_writes, url);

	if (!frame || !method_writes(method) ||
	    !(text_has_word("Document Fetch XHR", type) || is_named_beacon))
		return NULL;
	cJSON *effect = json_build("{kind:'write', method:%s, url:%s}", method, url);
	const char *doubt = doubt_of(browser, frame, type, url);
	if (doubt)
		json_set_bool(effect, doubt, true);
	if (frame->loaded_at > browser->journal->acted_at && !text_equals(type, "Document") &&
	    !address_is_named(browser->own_writes, url))
		json_set_bool(effect, "on_load", true);
	return effect;
}

bool write_is_foreign(const cJSON *effect)
{
	return json_bool(effect, "ignored") || json_bool(effect, "mocked") ||
	       (json_bool(effect, "tentative") && !json_bool(effect, "read"));
}
