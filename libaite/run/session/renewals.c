#include "run/session/renewals.h"

void renewals_pass_over(struct renewals *renewals, const char *kind, const char *name)
{
	if (!renewals->made_up)
		renewals->made_up = cJSON_CreateObject();
	json_append(renewals->made_up, kind, cJSON_CreateString(name));
}

static bool is_same_cookie(const cJSON *a, const cJSON *b)
{
	return json_same_field(a, b, "name") && json_same_field(a, b, "domain") &&
	       json_same_field(a, b, "path") && json_same_field(a, b, "partitionKey");
}

static const cJSON *newest(const struct renewals *renewals, const cJSON *saved, const cJSON *now)
{
	if (renewals->cookies_ended ||
	    json_list_has(json_get(renewals->made_up, "cookie"), json_text(saved, "name")))
		return saved;
	JSON_EACH (cookie, now) {
		if (is_same_cookie(cookie, saved) && *json_text(cookie, "value"))
			return cookie;
	}
	return saved;
}

cJSON *renewals_of_cookies(const struct renewals *renewals, const cJSON *saved, const cJSON *now)
{
	cJSON *cookies = cJSON_CreateArray();

	JSON_EACH (cookie, saved)
		cJSON_AddItemToArray(cookies, json_copy(newest(renewals, cookie, now)));
	return cookies;
}

static cJSON *object_under(cJSON *parent, const char *key)
{
	if (!cJSON_IsObject(json_get(parent, key)))
		json_set(parent, key, cJSON_CreateObject());
	return json_get(parent, key);
}

void renewals_note_storage(const struct renewals *renewals, cJSON *stored, const char *origin,
			   const cJSON *entries)
{
	JSON_EACH (entry, entries) {
		if (!json_list_has(json_get(renewals->made_up, "storage"), entry->string))
			json_set(object_under(object_under(stored, "renewed"), origin),
				 entry->string, json_copy(entry));
	}
}

void renewals_release(struct renewals *renewals)
{
	json_free_indirect(&renewals->made_up);
}
