#include "core/results/times.h"

#include <inttypes.h>
#include <sys/param.h>

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/results/store.h"
#include "core/stream/status.h"

enum {
	LONGEST_MS = 24 * 3600 * 1000
};

static char *times_identity(const cJSON *record)
{
	AUTO_FREE char *path = path_normal(json_text(record, "file"));

	return xformat("%s\n%s", path, json_text(record, "name"));
}

uint64_t times_key(const cJSON *record)
{
	AUTO_FREE char *identity = times_identity(record);

	return hash_text(identity);
}

static int by_test(const void *left, const void *right)
{
	uint64_t a = ((const struct timing *)left)->test;
	uint64_t b = ((const struct timing *)right)->test;

	return (a > b) - (a < b);
}

static void add(struct times *times, uint64_t test, double ms)
{
	times->all = xreallocarray(times->all, times->count + 1, sizeof(*times->all));
	times->all[times->count++] = (struct timing){test, (int64_t)MIN(MAX(ms, 1), LONGEST_MS)};
}

static void sort(struct times *times)
{
	if (times->count)
		qsort(times->all, times->count, sizeof(*times->all), by_test);
}

int times_load(struct times *times, const char *path, struct error *err)
{
	AUTO_JSON cJSON *stored = NULL;

	if (store_load(path, &stored, err) < 0)
		return -1;
	JSON_EACH (entry, json_get(stored, "ms")) {
		if (!entry->string || !cJSON_IsNumber(entry))
			return error_set(err, EXIT_INVALID, "%s is damaged: a time is no number",
					 path);
		add(times, strtoull(entry->string, NULL, 16), entry->valuedouble);
	}
	sort(times);
	return 0;
}

const struct timing *times_find(const struct times *times, uint64_t test)
{
	if (!times->count)
		return NULL;
	return bsearch(&(struct timing){.test = test}, times->all, times->count,
		       sizeof(*times->all), by_test);
}

void times_note(struct times *times, const cJSON *result)
{
	if (status_is(result, STATUS_PASSED | STATUS_FLAKY | STATUS_FAILED))
		add(times, times_key(result), json_number(result, "ms", 0));
}

static void write_those_not_in(const struct times *times, const struct times *newer, cJSON *object)
{
	for (size_t i = 0; i < times->count; i++) {
		const struct timing *each = &times->all[i];
		AUTO_FREE char *key = xformat("%016" PRIx64, each->test);

		if (!times_find(newer, each->test) && (i == 0 || each[-1].test != each->test))
			cJSON_AddNumberToObject(object, key, (double)each->ms);
	}
}

int times_save(struct times *noted, const char *path, struct error *err)
{
	if (!noted->count)
		return 0;
	AUTO_CLOSE int lock = store_lock(path, err);
	AUTO_JSON cJSON *stored = json_build("{ms:{}}");
	struct times earlier = {0};
	int outcome = lock < 0 ? -1 : times_load(&earlier, path, err);

	sort(noted);
	write_those_not_in(&earlier, noted, json_get(stored, "ms"));
	write_those_not_in(noted, &(struct times){0}, json_get(stored, "ms"));
	times_release(&earlier);
	return outcome < 0 ? -1 : store_save(path, stored, err);
}

void times_release(struct times *times)
{
	free(times->all);
	*times = (struct times){0};
}
