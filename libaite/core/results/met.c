#include "core/results/met.h"

struct keyed {
	char *key;
	cJSON *thing;
};

static char *place_of(const cJSON *thing)
{
	return xformat("%s\n%d\n%s\n%s", json_text(thing, "page"), !json_is(thing, "kind", "page"),
		       json_text(thing, "kind"), json_text(thing, "name"));
}

static char *identity_of(const cJSON *thing)
{
	return json_get(thing, "same") ? xformat("\n%s", json_text(thing, "same"))
				       : place_of(thing);
}

static int by_key(const void *a, const void *b)
{
	return strcmp(((const struct keyed *)a)->key, ((const struct keyed *)b)->key);
}

static void merge(cJSON *kept, const cJSON *other)
{
	json_set_bool(kept, "used", json_bool(kept, "used") || json_bool(other, "used"));
	json_set_bool(kept, "checked", json_bool(kept, "checked") || json_bool(other, "checked"));
	if (!json_same_field(kept, other, "page"))
		json_set_string(kept, "page", MET_ON_SEVERAL);
}

static void fold_by(cJSON *things, char *(*key_of)(const cJSON *thing))
{
	int count = cJSON_GetArraySize(things);
	AUTO_FREE struct keyed *sorted = xcalloc(count + 1, sizeof(*sorted));
	cJSON *kept = NULL;

	for (int i = 0; i < count; i++) {
		sorted[i].thing = cJSON_DetachItemFromArray(things, 0);
		sorted[i].key = key_of(sorted[i].thing);
	}
	qsort(sorted, count, sizeof(*sorted), by_key);
	for (int i = 0; i < count; i++) {
		if (kept && text_equals(sorted[i].key, sorted[i - 1].key)) {
			merge(kept, sorted[i].thing);
			cJSON_Delete(sorted[i].thing);
		} else {
			kept = sorted[i].thing;
			cJSON_AddItemToArray(things, kept);
		}
	}
	for (int i = 0; i < count; i++)
		free(sorted[i].key);
}

void met_fold(cJSON *things)
{
	fold_by(things, identity_of);
}

void met_arrange(cJSON *things)
{
	met_fold(things);
	JSON_EACH (thing, things)
		json_set(thing, "same", NULL);
	fold_by(things, place_of);
}

int met_count(const cJSON *things, const char *kind, const char *flag)
{
	int count = 0;

	JSON_EACH (thing, things)
		count += json_is(thing, "kind", kind) && (!flag || json_bool(thing, flag));
	return count;
}
