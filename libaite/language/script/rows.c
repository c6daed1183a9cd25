#include "language/script/rows.h"

#include <csv.h>

#include "language/script/bounds.h"

enum {
	MOST_TITLE_ROWS = 5
};

/* Each row is {number, cells}. Those with nothing in them are left out. */
struct table {
	cJSON *rows;
	cJSON *cells;
	bool has_text;
	int number;
	int kept;
};

static void on_cell(void *bytes, size_t length, void *arg)
{
	struct table *table = arg;
	AUTO_FREE char *text = xstrndup(bytes ? bytes : "", length);

	if (!table->cells)
		table->cells = cJSON_CreateArray();
	cJSON_AddItemToArray(table->cells, cJSON_CreateString(text));
	table->has_text |= length > 0;
}

static void on_row(int ending, void *arg)
{
	struct table *table = arg;

	(void)ending;
	table->number++;
	if (table->has_text && table->kept++ <= SCRIPT_MAX_ROWS + MOST_TITLE_ROWS)
		cJSON_AddItemToArray(table->rows, json_build("{number:%d, cells:%J}", table->number,
							     json_steal(&table->cells)));
	json_free_indirect(&table->cells);
	table->has_text = false;
}

static int is_blank(unsigned char c)
{
	return c == ' ';
}

/* The rows before a stray quote are given, and `broken_at` says where it is. */
static cJSON *read_table(const char *text, char separator, int *broken_at)
{
	struct table table = {.rows = cJSON_CreateArray()};
	size_t length = strlen(text);
	struct csv_parser parser;

	csv_init(&parser, CSV_STRICT_FINI);
	csv_set_delim(&parser, (unsigned char)separator);
	csv_set_space_func(&parser, is_blank);
	bool whole = csv_parse(&parser, text, length, on_cell, on_row, &table) == length;
	/* libcsv looks for an open quote at the end only in its strict mode. */
	csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
	whole = whole && csv_fini(&parser, on_cell, on_row, &table) == 0;
	*broken_at = whole ? 0 : table.number + 1;
	csv_free(&parser);
	cJSON_Delete(table.cells);
	return table.rows;
}

static char *bare_name(const char *name)
{
	AUTO_FREE char *folded = text_fold(name);
	struct buf bare = {0};

	for (const char *at = folded; *at; at++) {
		if (!strchr(" _-", *at))
			buf_add_char(&bare, *at);
	}
	return buf_detach(&bare);
}

/* The variable that a column stands for, if the test reads it. */
static const char *variable_of(const char *column, const cJSON *wanted)
{
	AUTO_FREE char *bare = bare_name(column);

	if (json_get(wanted, column))
		return column;
	JSON_EACH (name, wanted) {
		AUTO_FREE char *other = bare_name(name->string);

		if (text_equals(bare, other))
			return name->string;
	}
	return NULL;
}

static int wanted_columns(const cJSON *row, const cJSON *wanted)
{
	int count = 0;

	JSON_EACH (cell, json_get(row, "cells"))
		count += variable_of(cell->valuestring, wanted) != NULL;
	return count;
}

static const cJSON *header_of(const cJSON *rows, const cJSON *wanted)
{
	const cJSON *row = json_first(rows);

	for (int i = 0; row && i <= MOST_TITLE_ROWS; i++, row = row->next) {
		if (wanted_columns(row, wanted))
			return row;
	}
	return json_first(rows);
}

/* The separator is the one that gives the header most of the wanted names, and then most cells. */
static cJSON *best_table(const char *text, const cJSON *wanted, int *broken_at)
{
	bool is_stated = strncasecmp(text, "sep=", 4) == 0 && text[4] && strchr("\r\n", text[5]);
	AUTO_JSON cJSON *best = NULL;
	long best_score = -1;

	if (is_stated)
		return read_table(text + 5, text[4], broken_at);
	for (const char *separator = ",;\t|"; *separator; separator++) {
		int broken = 0;
		AUTO_JSON cJSON *rows = read_table(text, *separator, &broken);
		const cJSON *header = header_of(rows, wanted);
		long score = 100000L * wanted_columns(header, wanted) +
			     cJSON_GetArraySize(json_get(header, "cells"));

		if (score <= best_score)
			continue;
		cJSON_Delete(best);
		best = json_steal(&rows);
		best_score = score;
		*broken_at = broken;
	}
	return json_steal(&best);
}

static int add_cell(cJSON *row, const char *column, const char *value, const cJSON *wanted,
		    struct error *err)
{
	const char *known = variable_of(column, wanted);
	const char *name = known ? known : column;

	if (!name || !*name)
		return 0;
	if (text_equals(name, "runid"))
		return error_set(err, EXIT_INVALID, "a column cannot be called runid");
	if (json_get(row, name))
		return error_set(err, EXIT_INVALID, "two columns are called '%s'", name);
	json_set_string(row, name, value);
	return 0;
}

static int add_row(cJSON *rows, const cJSON *header, const cJSON *line, const cJSON *wanted,
		   struct error *err)
{
	int columns = cJSON_GetArraySize(json_get(header, "cells"));
	int cells = cJSON_GetArraySize(json_get(line, "cells"));
	const cJSON *cell = json_first(json_get(line, "cells"));
	cJSON *row = cJSON_CreateObject();

	cJSON_AddItemToArray(rows, row);
	if (cells != columns)
		return error_set(err, EXIT_INVALID, "row %d has %d fields, and the header has %d",
				 json_int(line, "number", 0), cells, columns);
	JSON_EACH (column, json_get(header, "cells")) {
		if (add_cell(row, column->valuestring, cell->valuestring, wanted, err) < 0)
			return -1;
		cell = cell->next;
	}
	return 0;
}

static int add_csv_rows(cJSON *rows, const char *text, const cJSON *wanted, struct error *err)
{
	int broken_at = 0;
	AUTO_JSON cJSON *table = best_table(text, wanted, &broken_at);
	const cJSON *header = header_of(table, wanted);

	if (broken_at)
		return error_set(err, EXIT_INVALID, "row %d has a quote that is never closed",
				 broken_at);
	for (const cJSON *line = header ? header->next : NULL; line; line = line->next) {
		if (add_row(rows, header, line, wanted, err) < 0)
			return -1;
	}
	return 0;
}

static int add_json_rows(cJSON *rows, const char *text, const cJSON *wanted, struct error *err)
{
	AUTO_JSON cJSON *list = json_parse(text, strlen(text), err);

	if (!list)
		return -1;
	JSON_EACH (item, list) {
		cJSON *row = cJSON_CreateObject();

		cJSON_AddItemToArray(rows, row);
		if (!cJSON_IsArray(list) || !cJSON_IsObject(item))
			return error_set(err, EXIT_INVALID, "it is not an array of objects");
		JSON_EACH (field, item) {
			AUTO_FREE char *value = json_as_text(field);

			if (add_cell(row, field->string, cJSON_IsNull(field) ? "" : value, wanted,
				     err) < 0)
				return -1;
		}
	}
	return 0;
}

cJSON *rows_parse(const char *text, const cJSON *wanted, struct error *err)
{
	AUTO_JSON cJSON *rows = cJSON_CreateArray();
	char first = text[strspn(text, " \t\r\n")];
	bool is_json = first == '[' || first == '{';

	if ((is_json ? add_json_rows : add_csv_rows)(rows, text, wanted, err) < 0)
		return NULL;
	if (!json_first(rows)) {
		error_set(err, EXIT_INVALID, "it has no rows");
	} else if (cJSON_GetArraySize(rows) > SCRIPT_MAX_ROWS) {
		error_set(err, EXIT_INVALID, "it is over the limit of %d rows", SCRIPT_MAX_ROWS);
		err->code = "E007";
	} else {
		return json_steal(&rows);
	}
	return NULL;
}
