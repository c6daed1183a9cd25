#include "run/outside/cookie_jar.h"

#define HTTP_ONLY "#HttpOnly_"

enum field {
	DOMAIN,
	SUBDOMAINS,
	PATH,
	SECURE,
	EXPIRES,
	NAME,
	VALUE,
	FIELD_COUNT,
};

cJSON *cookie_jar_from_chrome(const cJSON *cookies)
{
	cJSON *jar = cJSON_CreateArray();

	JSON_EACH (cookie, cookies) {
		const char *domain = json_text(cookie, "domain");
		double expires = json_number(cookie, "expires", 0);
		AUTO_FREE char *line = xformat(
			"%s%s\t%s\t%s\t%s\t%.0f\t%s\t%s",
			json_bool(cookie, "httpOnly") ? HTTP_ONLY : "", domain,
			*domain == '.' ? "TRUE" : "FALSE", json_text(cookie, "path"),
			json_bool(cookie, "secure") ? "TRUE" : "FALSE", expires > 0 ? expires : 0,
			json_text(cookie, "name"), json_text(cookie, "value"));

		/* One that was set inside another site's frame is not the visitor's here. */
		if (!json_bool(json_get(cookie, "partitionKey"), "hasCrossSiteAncestor"))
			cJSON_AddItemToArray(jar, cJSON_CreateString(line));
	}
	return jar;
}

static cJSON *cookie_from_line(const char *line)
{
	bool http_only = text_starts(line, HTTP_ONLY);
	AUTO_FREE char *copy = xstrdup(line + (http_only ? strlen(HTTP_ONLY) : 0));
	const char *fields[FIELD_COUNT];
	char *rest = copy;

	for (int i = 0; i < FIELD_COUNT; i++)
		fields[i] = rest ? strsep(&rest, "\t") : "";
	cJSON *cookie =
		json_build("{name:%s, value:%s, domain:%s, path:%s, secure:%b, httpOnly:%b}",
			   fields[NAME], fields[VALUE], fields[DOMAIN], fields[PATH],
			   text_equals(fields[SECURE], "TRUE"), http_only);
	if (strtod(fields[EXPIRES], NULL) > 0)
		json_set_number(cookie, "expires", strtod(fields[EXPIRES], NULL));
	return cookie;
}

/* The last Set-Cookie header for this name. */
static const char *setting_of(const cJSON *headers, const char *name)
{
	const char *found = NULL;

	JSON_EACH (header, headers) {
		const char *text = header->valuestring;

		if (text_equals(header->string, "set-cookie") && text_starts(text, name) &&
		    text[strlen(name) + strspn(text + strlen(name), " ")] == '=')
			found = text;
	}
	return found;
}

/* libcurl's jar has no room for SameSite. */
static void add_same_site(cJSON *cookie, const char *setting)
{
	static const char *const kinds[] = {"Strict", "Lax", "None"};
	const char *attributes = strchr(setting, ';');

	for (size_t i = 0; attributes && i < COUNT_OF(kinds); i++) {
		AUTO_FREE char *attribute = xformat("SameSite=%s", kinds[i]);

		if (strcasestr(attributes, attribute))
			json_set_string(cookie, "sameSite", kinds[i]);
	}
}

static bool jar_has_same_cookie(const cJSON *jar, const cJSON *cookie)
{
	JSON_EACH (line, jar) {
		AUTO_JSON cJSON *other = cookie_from_line(line->valuestring);

		if (json_is(other, "name", json_text(cookie, "name")) &&
		    json_is(other, "domain", json_text(cookie, "domain")) &&
		    json_is(other, "path", json_text(cookie, "path")))
			return true;
	}
	return false;
}

void cookie_jar_changes(const cJSON *before, const cJSON *after, const cJSON *headers,
			cJSON *changes)
{
	JSON_EACH (line, before) {
		AUTO_JSON cJSON *cookie = cookie_from_line(line->valuestring);

		if (!setting_of(headers, json_text(cookie, "name")) ||
		    jar_has_same_cookie(after, cookie))
			continue;
		json_set_number(cookie, "expires", 1); /* long past, which removes it */
		cJSON_AddItemToArray(changes, json_steal(&cookie));
	}
	JSON_EACH (line, after) {
		AUTO_JSON cJSON *cookie = cookie_from_line(line->valuestring);
		const char *setting = setting_of(headers, json_text(cookie, "name"));

		if (!setting || json_list_has(before, line->valuestring))
			continue;
		add_same_site(cookie, setting);
		cJSON_AddItemToArray(changes, json_steal(&cookie));
	}
}
