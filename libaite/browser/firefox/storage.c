/* Cookies, in the form that sessions store them. */
#include <ctype.h>

#include "browser/firefox/interpreter.h"
#include "core/base/url.h"

static cJSON *partition(const struct call *call)
{
	return json_build("{type:'storageKey', userContext:%s}", user_context(call));
}

static cJSON *as_stored(const cJSON *cookie)
{
	AUTO_FREE char *same_site = xstrdup(json_text(cookie, "sameSite"));
	bool is_stated = text_has_word("strict lax", same_site) ||
			 (text_equals(same_site, "none") && json_bool(cookie, "secure"));

	*same_site = (char)toupper((unsigned char)*same_site);
	return json_build(
		"{name:%j, value:%j, domain:%j, path:%j, httpOnly:%j, secure:%j, expires:%f,"
		" session:%b, sameSite:%s}",
		json_get(cookie, "name"), json_get(json_get(cookie, "value"), "value"),
		json_get(cookie, "domain"), json_get(cookie, "path"), json_get(cookie, "httpOnly"),
		json_get(cookie, "secure"), json_number(cookie, "expiry", -1),
		!json_get(cookie, "expiry"), is_stated ? same_site : NULL);
}

static void on_cookies(const struct call *call, const cJSON *result, const char *error)
{
	cJSON *answer = json_build("{cookies:[]}");

	JSON_EACH (cookie, json_get(result, "cookies"))
		json_append(answer, "cookies", as_stored(cookie));
	call_conclude(call, error, answer);
}

static void get_cookies(const struct call *call)
{
	bidi_send(call, "storage.getCookies", json_build("{partition:%J}", partition(call)),
		  on_cookies);
}

static cJSON *for_firefox(const cJSON *cookie)
{
	AUTO_FREE char *host = url_host(json_text(cookie, "url"));
	AUTO_FREE char *same_site = text_fold(json_text(cookie, "sameSite"));
	double expires = json_number(cookie, "expires", -1);

	return json_build("{name:%s, value:{type:'string', value:%s}, domain:%s, path:%s,"
			  " httpOnly:%b, secure:%b, sameSite:%s, expiry:%J}",
			  json_text(cookie, "name"), json_text(cookie, "value"),
			  *host ? host : json_text(cookie, "domain"),
			  json_string(cookie, "path") ? json_text(cookie, "path") : "/",
			  json_bool(cookie, "httpOnly"), json_bool(cookie, "secure"),
			  *same_site ? same_site : NULL,
			  expires >= 0 ? cJSON_CreateNumber((double)(int64_t)expires) : NULL);
}

static void set_cookies(const struct call *call)
{
	JSON_EACH (cookie, json_get(call->params, "cookies")) {
		cJSON *params = json_build("{cookie:%J, partition:%J}", for_firefox(cookie),
					   partition(call));

		if (cookie->next)
			bidi_tell(call->self, "storage.setCookie", params);
		else
			bidi_send(call, "storage.setCookie", params, NULL);
	}
}

static void clear_cookies(const struct call *call)
{
	bidi_send(call, "storage.deleteCookies", json_build("{partition:%J}", partition(call)),
		  NULL);
}

const struct call_route storage_calls[] = {
	{"Storage.getCookies", get_cookies},
	{"Storage.setCookies", set_cookies},
	{"Storage.clearCookies", clear_cookies},
	{NULL, NULL},
};
