#include "audit/mutate/headers.h"

#include "core/base/rewriter.h"

static const char of_the_connection[] = "connection keep-alive proxy-connection te trailer upgrade "
					"transfer-encoding content-length";
/* A 304 would leave the browser with a copy from before the change. */
static const char kept_from_app[] = "host expect accept-encoding if-none-match if-modified-since";
static const char kept_from_browser[] = "content-encoding cache-control expires alt-svc "
					"strict-transport-security content-digest";

/* As JSON may spell it: "http:\/\/host". */
static char *with_escaped_slashes(const char *origin)
{
	int scheme = (int)strcspn(origin, ":");

	return xformat("%.*s:\\/\\/%s", scheme, origin, origin + scheme + strlen("://"));
}

void swaps_add_origin(cJSON *swaps, const char *from, const char *to)
{
	AUTO_FREE char *escaped_from = with_escaped_slashes(from);
	AUTO_FREE char *escaped_to = with_escaped_slashes(to);
	const char *const spellings[][2] = {{from, to}, {escaped_from, escaped_to}};

	for (size_t i = 0; i < COUNT_OF(spellings); i++)
		cJSON_AddItemToArray(swaps, json_build("{from:%s, to:%s, origin:%b}",
						       spellings[i][0], spellings[i][1], true));
}

static void drop_cookie_domain(char *cookie)
{
	char *part = text_find_or_end(cookie, ';');

	while (*part) {
		char *next = text_find_or_end(part + 1, ';');

		if (strncasecmp(part + 1 + strspn(part + 1, " \t"), "domain=", 7) == 0)
			memmove(part, next, strlen(next) + 1);
		else
			part = next;
	}
}

static cJSON *relayed(const cJSON *headers, const char *withheld, const cJSON *origin_swaps)
{
	cJSON *passed = cJSON_CreateObject();

	JSON_EACH (header, headers) {
		const char *name = header->string;
		bool is_cookie = text_has_word("cookie set-cookie", name);

		if (text_has_word(of_the_connection, name) || text_has_word(withheld, name))
			continue;
		/* A cookie may be signed, so its value is never touched. */
		AUTO_FREE char *value =
			rewrite_text(is_cookie ? NULL : origin_swaps, header->valuestring);
		if (text_equals(name, "set-cookie"))
			drop_cookie_domain(value);
		cJSON_AddStringToObject(passed, name, value);
	}
	return passed;
}

cJSON *headers_for_app(const cJSON *headers, const cJSON *origin_swaps)
{
	return relayed(headers, kept_from_app, origin_swaps);
}

cJSON *headers_for_browser(const cJSON *headers, const cJSON *origin_swaps)
{
	return relayed(headers, kept_from_browser, origin_swaps);
}

bool headers_announce_text(const cJSON *headers)
{
	AUTO_FREE char *type = text_fold(json_text(headers, "content-type"));

	type[strcspn(type, "; ")] = '\0';
	if (json_get(headers, "content-range"))
		return false;
	return !*type || text_starts(type, "text/") || text_ends(type, "json") ||
	       text_ends(type, "script") || text_ends(type, "xml");
}
