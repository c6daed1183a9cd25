#include "write/journey/assertions.h"

#include "core/base/file.h"
#include "language/script/print.h"
#include "write/journey/front_matter.h"

static const char kind_names[] = "db url_contains status_code selector_visible";

/* Fills in the step's default name and its lines. */
typedef int compiler(const cJSON *fields, const char *folder, cJSON *step, struct error *err);

static void add_modifier(struct buf *line, const char *key, const char *value)
{
	AUTO_FREE char *quoted = script_quote_template(value);

	buf_format(line, "%s%s", key, quoted);
}

static int finish(cJSON *step, char *name, const struct buf *line)
{
	json_set_string(step, "name", name);
	json_append(step, "lines", cJSON_CreateString(buf_text(line)));
	free(name);
	return 0;
}

static int compile_db(const cJSON *fields, const char *folder, cJSON *step, struct error *err)
{
	static const char *const conditions[][2] = {
		{"equals", " equals:"},
		{"contains", " contains:"},
		{"matches", " matches:"},
		{"above", " number:value above:"},
		{"below", " number:value below:"},
	};
	const char *file = json_string(fields, "file");
	AUTO_BUF struct buf line = {0};

	if (!file || !json_string(fields, "query"))
		return error_set(err, EXIT_INVALID, "db needs a file and a query");
	AUTO_FREE char *path = text_starts(file, "{{") ? xstrdup(file) : path_join(folder, file);
	add_modifier(&line, "verify sql:", json_text(fields, "query"));
	add_modifier(&line, " db:", path);
	size_t bare = line.length;
	for (size_t i = 0; i < COUNT_OF(conditions); i++) {
		if (json_string(fields, conditions[i][0]))
			add_modifier(&line, conditions[i][1], json_text(fields, conditions[i][0]));
	}
	if (line.length == bare)
		return error_set(err, EXIT_INVALID,
				 "db needs one of equals, contains, matches, above and below");
	return finish(step, xstrdup("the database agrees"), &line);
}

static int compile_url(const cJSON *fields, const char *folder, cJSON *step, struct error *err)
{
	const char *text = json_text(fields, "value");
	AUTO_BUF struct buf line = {0};

	(void)folder;
	if (!*text)
		return error_set(err, EXIT_INVALID, "url_contains needs a text");
	add_modifier(&line, "verify url~:", text);
	return finish(step, xformat("the address contains %s", text), &line);
}

static int compile_status(const cJSON *fields, const char *folder, cJSON *step, struct error *err)
{
	const char *url = json_string(fields, "url");
	const char *status = json_text(fields, json_get(fields, "equals") ? "equals" : "value");
	AUTO_BUF struct buf line = {0};

	(void)folder;
	if (strlen(status) != 3 || strspn(status, "0123456789") != 3)
		return error_set(err, EXIT_INVALID, "status_code needs a status such as 200");
	if (!url)
		json_append(step, "lines", cJSON_CreateString("capture current_page url"));
	add_modifier(&line, "request GET ", url ? url : "{{current_page}}");
	buf_format(&line, " status:%s", status);
	return finish(step, xformat("%s answers %s", url ? url : "the page", status), &line);
}

static int compile_selector(const cJSON *fields, const char *folder, cJSON *step, struct error *err)
{
	const char *selector = json_text(fields, "value");
	AUTO_BUF struct buf line = {0};

	(void)folder;
	if (!*selector)
		return error_set(err, EXIT_INVALID,
				 "selector_visible needs a CSS selector, in quotes if it starts "
				 "with #");
	add_modifier(&line, "verify css:", selector);
	return finish(step, xformat("%s is visible", selector), &line);
}

static const struct kind {
	const char *name;
	const char *keys;
	compiler *compile;
} kinds[] = {
	{"db", "type name after file query equals contains matches above below", compile_db},
	{"url_contains", "type name after value", compile_url},
	{"status_code", "type name after value url equals", compile_status},
	{"selector_visible", "type name after value", compile_selector},
};

/* "- db: {…}", "- url_contains: text" and "- type: db" all become one flat object with a type. */
static cJSON *flatten(const cJSON *item)
{
	cJSON *fields = cJSON_CreateObject();

	JSON_EACH (field, item) {
		if (!text_has_word(kind_names, field->string) || json_get(fields, "type")) {
			json_set(fields, field->string, json_copy(field));
			continue;
		}
		json_set_string(fields, "type", field->string);
		if (cJSON_IsObject(field))
			json_merge(fields, field);
		else
			json_set(fields, "value", json_copy(field));
	}
	return fields;
}

static int place_step(const cJSON *fields, cJSON *step, struct error *err)
{
	const char *after = json_string(fields, "after");
	char *end;

	if (json_string(fields, "name"))
		json_set_string(step, "name", json_text(fields, "name"));
	if (!json_get(fields, "after"))
		return 0;
	long number = strtol(after ? after : "", &end, 10);
	if (number < 1 || *end)
		return error_set(err, EXIT_INVALID, "after needs a sentence's number");
	json_set_number(step, "after", (double)number);
	return 0;
}

static int compile_one(const cJSON *item, const char *folder, cJSON *step, struct error *err)
{
	AUTO_JSON cJSON *fields = cJSON_IsObject(item) ? flatten(item) : NULL;

	for (size_t i = 0; i < COUNT_OF(kinds); i++) {
		if (!json_is(fields, "type", kinds[i].name))
			continue;
		if (front_matter_check_keys(fields, kinds[i].keys, err) < 0 ||
		    kinds[i].compile(fields, folder, step, err) < 0)
			return -1;
		return place_step(fields, step, err);
	}
	return error_set(err, EXIT_INVALID, "wanted one of: %s", kind_names);
}

/* A mapping of kinds, each with one value or a list, as the list that it stands for. */
static cJSON *as_list(const cJSON *assertions)
{
	cJSON *list = cJSON_CreateArray();

	if (!cJSON_IsObject(assertions)) {
		cJSON_Delete(list);
		return json_copy(assertions);
	}
	JSON_EACH (field, assertions) {
		AUTO_JSON cJSON *values =
			cJSON_IsArray(field) ? json_copy(field) : json_build("[%j]", field);

		JSON_EACH (value, values) {
			cJSON *item = cJSON_CreateObject();

			json_set(item, field->string, json_copy(value));
			cJSON_AddItemToArray(list, item);
		}
	}
	return list;
}

cJSON *assertions_compile(const cJSON *assertions, const char *folder, struct error *err)
{
	AUTO_JSON cJSON *list = as_list(assertions);
	AUTO_JSON cJSON *steps = cJSON_CreateArray();

	if (cJSON_IsString(list)) {
		error_set(err, EXIT_INVALID, "assertions: wanted a list");
		return NULL;
	}
	JSON_EACH (item, list) {
		cJSON *step = cJSON_CreateObject();

		cJSON_AddItemToArray(steps, step);
		if (compile_one(item, folder, step, err) < 0) {
			error_prefix(err, "assertion %d", cJSON_GetArraySize(steps));
			return NULL;
		}
	}
	return json_steal(&steps);
}
