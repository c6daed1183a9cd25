#include "language/script/background.h"

#include "language/script/grammar.h"
#include "language/script/script.h"

bool background_is_target(const char *text)
{
	AUTO_FREE char *key = xstrndup(text, strcspn(text, "~:"));

	return text[strlen(key)] && text_has_word(GRAMMAR_FORMS, key);
}

static int add_all(cJSON *background, const cJSON *list, struct error *err)
{
	JSON_EACH (named, list) {
		const char *text = cJSON_IsString(named) ? named->valuestring : "";
		cJSON *item = background_is_target(text) ? script_parse_target(text, err)
							 : json_copy(named);

		if (!item)
			return -1;
		json_append(background, background_is_target(text) ? "targets" : "addresses", item);
	}
	return 0;
}

cJSON *background_gather(const cJSON *given, const cJSON *test, struct error *err)
{
	AUTO_JSON cJSON *background = json_build("{addresses:[], targets:[]}");

	if (add_all(background, given, err) < 0 ||
	    add_all(background, json_get(test, "background"), err) < 0)
		return NULL;
	return json_steal(&background);
}
