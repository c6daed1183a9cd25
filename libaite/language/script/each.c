/* `each`: one test for every row of a file. */
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/hash.h"
#include "language/script/parser.h"
#include "language/script/rows.h"
#include "language/script/template.h"

static int note_variable(const char *piece, bool is_variable, void *names, struct error *err)
{
	(void)err;
	if (is_variable)
		json_set_bool(names, piece, true);
	return 0;
}

static void note_variables(const cJSON *part, cJSON *names)
{
	struct error malformed;

	if (cJSON_IsString(part) && !text_equals(part->string, "source"))
		template_each(part->valuestring, note_variable, names, &malformed);
	if (json_is(part, "kind", "var"))
		json_set_bool(names, json_text(part, "value"), true);
	JSON_EACH (child, part)
		note_variables(child, names);
}

/* Names a row by its values, wherever it stands. Sixteen bits are too few to give them away. */
static char *row_key(const cJSON *row, int *taken)
{
	AUTO_FREE char *values = json_print(row);
	uint32_t print = hash_bytes(values, strlen(values)) >> 16;

	return ++taken[print] > 1 ? xformat("%04x #%d", print, taken[print])
				  : xformat("%04x", print);
}

static cJSON *by_key(const cJSON *rows)
{
	AUTO_FREE int *taken = xcalloc(UINT16_MAX + 1, sizeof(int));
	cJSON *keyed = cJSON_CreateObject();

	JSON_EACH (row, rows) {
		AUTO_FREE char *key = row_key(row, taken);

		cJSON_AddItemToObject(keyed, key, json_copy(row));
	}
	return keyed;
}

cJSON *each_rows(const struct script *script, const cJSON *test, struct error *err)
{
	AUTO_FREE char *folder = path_folder(json_text(test, "file"));
	AUTO_FREE char *path = path_join(folder, json_text(json_get(test, "each"), "file"));
	AUTO_JSON cJSON *wanted = cJSON_CreateObject();
	AUTO_BUF struct buf content = {0};

	if (source_load_plain(script, path, &content, err) < 0)
		return NULL;
	note_variables(test, wanted);
	AUTO_JSON cJSON *rows = encoding_to_utf8(&content, err) < 0
					? NULL
					: rows_parse(buf_text(&content), wanted, err);
	if (!rows)
		error_prefix(err, "%s", path);
	return rows ? by_key(rows) : NULL;
}

cJSON *each_test(const cJSON *test, const cJSON *row, int number)
{
	cJSON *copy = json_copy(test);
	AUTO_FREE char *name = xformat("%s [%d]", json_text(test, "name"), number);

	json_set_string(copy, "name", name);
	json_set(copy, "vars", json_copy(row));
	json_set_string(json_get(copy, "each"), "test", json_text(test, "name"));
	json_set_number(json_get(copy, "each"), "row", number);
	json_set_string(json_get(copy, "each"), "key", row->string);
	return copy;
}

const char *test_written_name(const cJSON *record)
{
	const char *shared = json_string(json_get(record, "each"), "test");

	return shared ? shared : json_text(record, "name");
}

const char *test_row_key(const cJSON *record)
{
	return json_string(json_get(record, "each"), "key");
}
