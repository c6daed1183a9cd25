#include "core/settings/config.h"

#include <ctype.h>

#include "core/base/file.h"
#include "core/base/nearest.h"
#include "core/settings/option.h"

enum {
	CONFIG_MAX_BYTES = 1024 * 1024
};

static bool holds(const char *folder, const char *name)
{
	AUTO_FREE char *path = path_join(folder, name);

	return file_exists(path);
}

/* Outside a repository only the current folder counts: a config in /tmp is nobody's. */
static bool in_repository(const char *folder)
{
	AUTO_FREE char *parent = path_folder(folder);

	return holds(folder, ".git") || (!text_equals(parent, folder) && in_repository(parent));
}

static char *find_above(const char *folder)
{
	AUTO_FREE char *parent = path_folder(folder);

	if (holds(folder, ".git") || !in_repository(folder))
		return NULL;
	if (holds(parent, "aite.config.json"))
		return path_join(parent, "aite.config.json");
	return find_above(parent);
}

char *config_find(void)
{
	AUTO_FREE char *here = realpath(".", NULL);

	if (file_exists("aite.config.json"))
		return xstrdup("aite.config.json");
	return here ? find_above(here) : NULL;
}

bool config_same_key(const char *a, const char *b)
{
	for (;; a++, b++) {
		a += strspn(a, "-_");
		b += strspn(b, "-_");
		if (tolower((unsigned char)*a) != tolower((unsigned char)*b))
			return false;
		if (!*a)
			return true;
	}
}

static const struct option *find_key(const char *key, struct error *err)
{
	struct nearest nearest = {.word = key};

	for (const struct option *option = option_table; option->name; option++) {
		if (option->flag_only || text_equals(option->name, "config"))
			continue;
		if (config_same_key(key, option->name))
			return option;
		nearest_offer(&nearest, option->name);
	}
	if (nearest.best)
		error_set(err, EXIT_INVALID, "unknown key '%s'; did you mean '%s'?", key,
			  nearest.best);
	else
		error_set(err, EXIT_INVALID, "unknown key '%s'; 'aite run --help' lists options",
			  key);
	return NULL;
}

/* A count may be written 2.0 or 1e3. What is passed on as text keeps its digits. */
static char *text_for(const struct option *option, const cJSON *item)
{
	bool is_text = option->kind == OPTION_TEXT || option->kind == OPTION_PATH ||
		       option->kind == OPTION_LIST || option->kind == OPTION_PAIRS;
	AUTO_JSON cJSON *plain =
		cJSON_IsNumber(item) && !is_text ? cJSON_CreateNumber(item->valuedouble) : NULL;

	return json_as_text(plain ? plain : item);
}

static int store_scalar(const struct option *option, const cJSON *item, const char *folder,
			cJSON *values, struct error *err)
{
	AUTO_FREE char *text = text_for(option, item);

	if (cJSON_IsArray(item) || cJSON_IsObject(item))
		return error_set(err, EXIT_INVALID, "wanted one value, found %s", text);
	if (option->kind == OPTION_PAIRS) {
		AUTO_FREE char *pair = xformat("%s=%s", item->string, text);

		return option_store(option, pair, values, err);
	}
	if (option->kind == OPTION_PATH && *text) {
		AUTO_FREE char *path = path_join(folder, text);

		return option_store(option, path, values, err);
	}
	return option_store(option, text, values, err);
}

static int store_field(const struct option *option, const cJSON *field, const char *folder,
		       cJSON *values, struct error *err)
{
	if (json_get(values, option->name) && !option->opposite)
		return error_set(err, EXIT_INVALID, "it is given twice");
	if (option->kind == OPTION_PAIRS && !cJSON_IsObject(field))
		return error_set(err, EXIT_INVALID, "wanted an object of names and values");
	if (option->kind != OPTION_PAIRS && !(option->kind == OPTION_LIST && cJSON_IsArray(field)))
		return store_scalar(option, field, folder, values, err);
	JSON_EACH (item, field) {
		if (!cJSON_IsNull(item) && store_scalar(option, item, folder, values, err) < 0)
			return -1;
	}
	return 0;
}

static int store_fields(const cJSON *config, const char *folder, cJSON *values, struct error *err)
{
	if (!cJSON_IsObject(config))
		return error_set(err, EXIT_INVALID, "wanted a JSON object");
	if (json_get(config, "version") && !cJSON_IsNumber(json_get(config, "version")))
		return error_set(err, EXIT_INVALID, "\"version\" must be a number, with no quotes");
	if (json_get(config, "version") && json_number(config, "version", 0) != CONFIG_VERSION)
		return error_set(err, EXIT_INVALID,
				 "this aite reads \"version\": %d; a newer one may be needed",
				 CONFIG_VERSION);
	JSON_EACH (field, config) {
		if (text_has_word("version $schema", field->string))
			continue;
		const struct option *option = find_key(field->string, err);
		if (!option)
			return -1;
		if (!cJSON_IsNull(field) && store_field(option, field, folder, values, err) < 0)
			return error_prefix(err, "'%s'", field->string);
	}
	return 0;
}

int config_read(const char *path, cJSON *values, struct error *err)
{
	AUTO_JSON cJSON *config = file_read_json(path, CONFIG_MAX_BYTES, err);
	AUTO_FREE char *folder = path_folder(path);

	if (!config)
		return -1;
	if (store_fields(config, folder, values, err) < 0)
		return error_prefix(err, "%s", path);
	return 0;
}
