#include "write/coverage/coverage.h"

cJSON *tally_meet(cJSON *tally, const char *kind, const char *page, const char *name)
{
	AUTO_FREE char *key = xformat("%s\n%s\n%s", kind, page, name);

	if (!json_get(tally, key))
		json_set(tally, key,
			 json_build("{kind:%s, page:%s, name:%s, used:%b, checked:%b}", kind, page,
				    name, false, false));
	return json_get(tally, key);
}

void tally_merge(cJSON *into, const cJSON *from)
{
	JSON_EACH (thing, from) {
		cJSON *known = tally_meet(into, json_text(thing, "kind"), json_text(thing, "page"),
					  json_text(thing, "name"));

		json_set_bool(known, "used", json_bool(known, "used") || json_bool(thing, "used"));
		json_set_bool(known, "checked",
			      json_bool(known, "checked") || json_bool(thing, "checked"));
	}
}

int tally_count(const cJSON *tally, const char *kind, const char *flag)
{
	int count = 0;

	JSON_EACH (thing, tally)
		count += json_is(thing, "kind", kind) && (!flag || json_bool(thing, flag));
	return count;
}
