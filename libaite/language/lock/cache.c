#include "language/lock/cache.h"

#include <sys/stat.h>

#include "core/base/file.h"
#include "language/lock/lock.h"
#include "language/script/script.h"

enum {
	/* A suite has many such locks, and each is read again in under a millisecond. */
	SMALL_BYTES = 32 * 1024
};

static bool is_small(const char *path)
{
	struct stat info;

	return stat(path, &info) < 0 || info.st_size < SMALL_BYTES;
}

static const cJSON *whole_lock(struct lock_cache *cache, const char *script, struct error *err)
{
	AUTO_FREE char *path = lock_path(script);
	AUTO_FREE char *stamp = file_stamp(path);

	if (*stamp && json_is(json_get(cache->locks, script), "stamp", stamp))
		return json_get(json_get(cache->locks, script), "lock");
	cJSON *lock = lock_read(script, err);
	if (!lock)
		return NULL;
	if (!cache->locks)
		cache->locks = cJSON_CreateObject();
	if (cache->small)
		json_set(cache->locks, cache->small, NULL);
	replace_string(&cache->small, is_small(path) ? script : NULL);
	json_set(cache->locks, script, json_build("{stamp:%s, lock:%J}", stamp, lock));
	return lock;
}

static cJSON *entry_for(const cJSON *entry, const char *row)
{
	cJSON *copy = cJSON_CreateObject();

	JSON_EACH (field, entry) {
		bool is_rows = text_equals(field->string, "rows");
		cJSON *value = is_rows ? cJSON_CreateObject() : json_copy(field);

		if (is_rows && row)
			json_set(value, row, json_copy(json_get(field, row)));
		json_set(copy, field->string, value);
	}
	return copy;
}

static cJSON *steps_for(const cJSON *steps, const char *row)
{
	cJSON *copy = cJSON_CreateObject();

	JSON_EACH (step, steps) {
		cJSON *entries = cJSON_AddObjectToObject(copy, step->string);

		JSON_EACH (entry, step)
			cJSON_AddItemToObject(entries, entry->string, entry_for(entry, row));
	}
	return copy;
}

cJSON *lock_cache_read(struct lock_cache *cache, const cJSON *test, struct error *err)
{
	const cJSON *whole = whole_lock(cache, json_text(test, "file"), err);
	const cJSON *steps = json_get(json_get(whole, "tests"), test_written_name(test));
	cJSON *lock = whole ? json_build("{version:%d, tests:{}}", LOCK_VERSION) : NULL;

	if (steps)
		json_set(json_get(lock, "tests"), test_written_name(test),
			 steps_for(steps, test_row_key(test)));
	return lock;
}

void lock_cache_release(struct lock_cache *cache)
{
	cJSON_Delete(cache->locks);
	free(cache->small);
	*cache = (struct lock_cache){0};
}
