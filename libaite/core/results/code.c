#include "core/results/code.h"

#include <inttypes.h>

#include "core/base/file.h"
#include "core/base/hash.h"
#include "core/base/text_set.h"
#include "core/results/result.h"
#include "core/results/store.h"
#include "core/results/times.h"

enum {
	SOURCE_MAX_BYTES = 32 * 1024 * 1024,
	/* A result that lists so many may have had more. */
	THINNED_REQUESTS = 1000,
};

uint64_t code_digest(const char *text)
{
	AUTO_FREE char *plain = xstrdup(text + (text_starts(text, "\xEF\xBB\xBF") ? 3 : 0));
	char *end = plain;

	for (const char *at = plain; *at; at++) {
		if (*at != '\r' || at[1] != '\n')
			*end++ = *at;
	}
	*end = '\0';
	return hash_text(plain) | 1;
}

static void add_sources(struct buf *text, const cJSON *commands)
{
	JSON_EACH (command, commands)
		buf_format(text, "%s\n", json_text(command, "source"));
}

char *code_test_digest(const cJSON *test)
{
	AUTO_JSON cJSON *header = json_build(
		"[%s, {session:%j, vars:%j, viewport:%j, surroundings:%j}]",
		json_text(json_get(test, "start"), "url"), json_get(test, "session"),
		json_get(test, "vars"), json_get(test, "viewport"), json_get(test, "surroundings"));
	AUTO_FREE char *printed = json_print(header);
	AUTO_BUF struct buf text = {0};

	buf_add_text(&text, printed);
	add_sources(&text, json_get(test, "setup"));
	JSON_EACH (step, json_get(test, "steps"))
		add_sources(&text, json_get(step, "commands"));
	return xformat("%016" PRIx64, hash_text(text.data));
}

char *code_read_file(const char *root, const char *path)
{
	AUTO_FREE char *whole = path_join(root, path);
	AUTO_BUF struct buf bytes = {0};
	struct error unreadable;

	if (file_read(whole, SOURCE_MAX_BYTES, &bytes, &unreadable) < 0)
		return NULL;
	return text_from_bytes(buf_text(&bytes), bytes.length);
}

static char *shelf_path(const char *results, const cJSON *record)
{
	AUTO_FREE char *name = xformat(".code/%016" PRIx64 ".json", times_key(record));

	return path_join(results, name);
}

static void add_address(cJSON *addresses, void **seen, const cJSON *owner)
{
	const char *url = json_text(owner, "url");
	AUTO_FREE char *address = xstrndup(url, strcspn(url, "?"));

	if (*address && text_set_add(seen, address))
		cJSON_AddItemToArray(addresses, cJSON_CreateString(address));
}

/* NULL when they are not all known. */
static cJSON *addresses_of(const cJSON *result)
{
	const cJSON *requests = json_get(json_get(result, "evidence"), "requests");
	void *seen = NULL;

	if (cJSON_GetArraySize(requests) >= THINNED_REQUESTS)
		return NULL;
	cJSON *addresses = cJSON_CreateArray();
	JSON_EACH (request, requests)
		add_address(addresses, &seen, request);
	JSON_EACH (step, json_get(result, "steps"))
		add_address(addresses, &seen, json_get(step, "page"));
	text_set_release(&seen);
	return addresses;
}

int code_save(const char *results, const cJSON *result, struct error *err)
{
	if (!json_get(result, "code_coverage") || !result_is_green(result))
		return 0;
	AUTO_FREE char *path = shelf_path(results, result);
	AUTO_JSON cJSON *record = json_copy(json_get(result, "code_coverage"));

	JSON_EACH (file, json_get(record, "files")) {
		json_set(file, "lines", NULL);
		json_set(file, "functions", NULL);
	}
	json_set(record, "addresses", addresses_of(result));
	return store_save(path, record, err);
}

int code_load(const char *results, const cJSON *test, cJSON **record, struct error *err)
{
	AUTO_FREE char *path = shelf_path(results, test);

	return store_load(path, record, err);
}
