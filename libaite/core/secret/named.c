#include "core/secret/named.h"

static void add_names_after(cJSON *names, const char *text, const char *marker)
{
	for (const char *at = text; (at = strcasestr(at, marker));) {
		at += strlen(marker);
		at += strspn(at, " ");
		AUTO_FREE char *name = xstrndup(at, strcspn(at, "} \n"));

		if (*name && !json_list_has(names, name))
			cJSON_AddItemToArray(names, cJSON_CreateString(name));
	}
}

cJSON *secret_names_in(const char *text)
{
	cJSON *names = cJSON_CreateArray();

	add_names_after(names, text, "secret:");
	add_names_after(names, text, "totp:");
	return names;
}

void secret_hide_named(struct mask *mask, const cJSON *names)
{
	JSON_EACH (name, names) {
		const char *value = getenv(name->valuestring);

		if (value && *value)
			mask_add(mask, value);
	}
}
