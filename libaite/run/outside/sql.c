/* `sql:` checks: one value from a SQLite file, which is never written. */
#include <sqlite3.h>

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "language/check/decimal.h"
#include "run/outside/failure.h"
#include "run/outside/sql_source.h"

enum {
	LEAST_MS = 1000, /* a check's last poll starts with no time left */
	BUSY_MS = 250,
	STEPS_PER_LOOK = 20000,
	MAX_VALUE_BYTES = 64 * 1024 * 1024,
	EXACT_INTEGER_DIGITS = 18,
	EXACT_REAL_DIGITS = 15,
};

static int should_stop(void *deadline)
{
	return clock_left(*(int64_t *)deadline) == 0 || interrupt_pending();
}

/* To SQLite any text is above any number, so what is spelt exactly as a number is bound as one. */
static void bind_value(sqlite3_stmt *statement, int position, const cJSON *value)
{
	const char *text = json_text(value, "text");
	AUTO_FREE char *number = json_bool(value, "quoted") ? NULL : decimal_parse(text);
	bool is_number = text_equals(number, text);

	if (is_number && !strchr(text, '.') && strlen(text) <= EXACT_INTEGER_DIGITS)
		sqlite3_bind_int64(statement, position, strtoll(text, NULL, 10));
	else if (is_number && strlen(text) <= EXACT_REAL_DIGITS)
		sqlite3_bind_double(statement, position, strtod(text, NULL));
	else
		sqlite3_bind_text(statement, position, text, -1, SQLITE_STATIC);
}

/* A table that is missing, locked or half made may be there at the next poll. */
static int explain(const struct outside *outside, sqlite3 *db, struct error *err)
{
	const char *message = sqlite3_errmsg(db);

	if (sqlite3_errcode(db) == SQLITE_INTERRUPT)
		return outside_found(outside, err, "a query that did not finish in time");
	if (strstr(message, "syntax error") || text_starts(message, "unrecognized token") ||
	    text_starts(message, "incomplete input"))
		return outside_wrong(outside, err, "E003", "the query is not SQL: %s", message);
	return outside_found(outside, err, "an SQLite error: %s", message);
}

static bool holds_a_statement(sqlite3 *db, const char *sql)
{
	sqlite3_stmt *statement = NULL;
	bool holds = sqlite3_prepare_v2(db, sql, -1, &statement, NULL) != SQLITE_OK || statement;

	sqlite3_finalize(statement);
	return holds;
}

static int read_first_value(const struct outside *outside, sqlite3_stmt *statement,
			    const cJSON *values, char **text, struct error *err)
{
	int position = 0;

	if (sqlite3_bind_parameter_count(statement) != cJSON_GetArraySize(values))
		return outside_wrong(outside, err, "E003",
				     "the query has a parameter with no value: write {{name}}");
	JSON_EACH (value, values)
		bind_value(statement, ++position, value);
	int stepped = sqlite3_step(statement);
	if (stepped == SQLITE_DONE)
		return outside_found(outside, err, "no row");
	if (stepped != SQLITE_ROW)
		return explain(outside, sqlite3_db_handle(statement), err);
	if (sqlite3_column_type(statement, 0) == SQLITE_NULL)
		return outside_found(outside, err, "NULL");
	const char *bytes = (const char *)sqlite3_column_text(statement, 0);
	*text = text_from_bytes(bytes, sqlite3_column_bytes(statement, 0));
	return 0;
}

static char *query_database(const struct outside *outside, sqlite3 *db, const char *sql,
			    const cJSON *values, struct error *err)
{
	sqlite3_stmt *statement = NULL;
	const char *rest;
	char *text = NULL;

	if (sqlite3_prepare_v2(db, sql, -1, &statement, &rest) != SQLITE_OK)
		explain(outside, db, err);
	else if (!statement || !sqlite3_stmt_readonly(statement) ||
		 !sqlite3_column_count(statement) || holds_a_statement(db, rest))
		outside_wrong(outside, err, "E003", "sql: takes one statement, which only reads");
	else
		read_first_value(outside, statement, values, &text, err);
	sqlite3_finalize(statement);
	return text;
}

static char *query_file(const struct outside *outside, const char *path, const char *sql,
			const cJSON *values, struct error *err)
{
	/* Absolute, so that SQLite reads neither "file:…" nor ":memory:" as anything but a name. */
	AUTO_FREE char *absolute = path_absolute(path);
	int64_t least = clock_ms() + LEAST_MS;
	int64_t deadline = outside->deadline > least ? outside->deadline : least;
	sqlite3 *db = NULL;
	char *text = NULL;

	if (sqlite3_open_v2(absolute, &db, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK) {
		/* Otherwise a misspelt "column" is quietly taken for a string. */
		sqlite3_db_config(db, SQLITE_DBCONFIG_DQS_DML, 0, NULL);
		sqlite3_limit(db, SQLITE_LIMIT_ATTACHED, 0);
		sqlite3_limit(db, SQLITE_LIMIT_LENGTH, MAX_VALUE_BYTES);
		sqlite3_busy_timeout(db, BUSY_MS);
		sqlite3_progress_handler(db, STEPS_PER_LOOK, should_stop, &deadline);
		text = query_database(outside, db, sql, values, err);
	} else {
		outside_found(outside, err, "no readable database at '%s'", path);
	}
	sqlite3_close(db);
	return text;
}

char *outside_sql(const struct outside *outside, const char *query, const char *db,
		  struct error *err)
{
	AUTO_JSON cJSON *values = cJSON_CreateArray();

	if (!db) {
		outside_wrong(outside, err, "E003", "sql: needs db:\"file\"");
		return NULL;
	}
	AUTO_FREE char *sql = sql_source_expand(outside->variables, query, values, err);
	AUTO_FREE char *name = sql ? variables_expand(outside->variables, db, err) : NULL;
	if (!name)
		return NULL;
	AUTO_FREE char *path = path_join(outside->folder, name);
	return query_file(outside, path, sql, values, err);
}
