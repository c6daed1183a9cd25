/* json:, sql: and call. */
#include <sqlite3.h>

#include "check.h"
#include "core/base/file.h"
#include "run/outside/outside.h"

static struct mask mask;
static struct variables variables = {.mask = &mask};
static struct outside outside = {.variables = &variables};

/* Takes value. A wrong script gives its code, and a failed test "found …". */
static char *outcome(char *value, const struct error *err)
{
	if (value)
		return value;
	return err->exit == EXIT_FAILED ? xformat("found %s", err->text) : xstrdup(err->code);
}

static const char *const filters[][3] = {
	{".a | length", "{\"a\":[1,2]}", "2"},
	{".a", "{\"a\":false}", "false"},
	{".", "[\"a\\u0000b\"]", "[\n  \"a\\u0000b\"\n]"},
	{".[0]", "[\"a\\u0000b\"]", "a\uFFFDb"},
	{".b", "{}", "found null"},
	{".[]", "[]", "found no value"},
	{".[]", "[1,1]", "found more than one value"},
	{"1, error(\"late\")", "[]", "found a jq error: late"},
	{".", "<html>", "found a body that is not JSON: <html>"},
	{".", "1 2", "found a body that is not JSON: 1 2"},
	{".", "", "found an empty body"},
	{".[", "1", "E003"},
	{"{{unset}}", "1", "E005"},
	{"env | length", "1", "0"},
	{".[0]", "[1.50]", "1.5"},
	{"tojson", "[1.0, 1E2]", "[1,100]"},
	{".id", "{\"id\":9007199254740993}", "9007199254740993"},
	{"\"#\\(.[0])\"", "[-12345678901234567890]", "#-12345678901234567890"},
	{".[0]", "[9007199254740993,9007199254740992]", "9007199254740993"},
	{".[0] == 9007199254740992", "[9007199254740993]", "false"},
	{".[0] == -9007199254740993 and .[0] < .[1]", "[-9007199254740993,-9007199254740992]",
	 "true"},
	{".[] | select(.id == 1234567890123456789).n",
	 "[{\"id\":1234567890123456788,\"n\":1},{\"id\":1234567890123456789,\"n\":2}]", "2"},
	{"sort | tojson", "[1234567890123456789,1234567890123456787,1234567890123456788]",
	 "[1234567890123456787,1234567890123456788,1234567890123456789]"},
	{".[0] == \"9007199254740993\"", "[\"9007199254740993\",9007199254740992]", "true"},
	{"tojson", "[0.00001,-0.0000250,0.00000,1e-7]", "[0.00001,-0.000025,0,1e-07]"},
	{".[0]", "[0.10000000000000000001,0.10000000000000000002]",
	 "found one of several numbers that jq rounds to 0.1"},
	{"\"<{{trap}}>\"", "1", "<a\" + \"\\(1)' OR '1'='1>"},
	{"{{trap}}", "1", "a\" + \"\\(1)' OR '1'='1"},
	{"\"\\(\"{{trap}}\" | length) \\({{two}} + 1)\"", "1", "21 3"},
	{"\"\\{{two}}\"", "1", "E003"},
	{".a + 1", "{\"a\":\"a long secret word\"}",
	 "found a jq error: string (…) and number (1) cannot be added"},
	{"def f: f; f", "1", "found a jq filter that did not finish in time"},
};

static void test_json(void)
{
	for (size_t i = 0; i < COUNT_OF(filters); i++) {
		AUTO_BUF struct buf body = {0};
		struct error err;

		buf_add_text(&body, filters[i][1]);
		CHECK_NEW_TEXT(outcome(outside_json(&outside, filters[i][0], &body, &err), &err),
			       filters[i][2]);
	}
}

static const char *const queries[][2] = {
	{"SELECT name, id FROM note ORDER BY id; -- first", "it's 2"},
	{"SELECT id FROM note WHERE name = 'it''s {{two}}'", "9007199254740993"},
	{"SELECT count(*) FROM note WHERE name = {{trap}}", "0"},
	{"SELECT count(*) FROM note WHERE name = '{{trap}}'", "0"},
	{"SELECT /* ' */ {{trap}}", "a\" + \"\\(1)' OR '1'='1"},
	{"SELECT count(*) < {{two}} FROM note", "0"},
	{"SELECT typeof('{{two}}')", "text"},
	{"SELECT name FROM note WHERE id = 1", "found no row"},
	{"SELECT max(id) FROM note WHERE id = 1", "found NULL"},
	{"SELECT \"nmae\" FROM note", "found an SQLite error: no such column: nmae"},
	{"SELECT \"{{two}}\"", "E003"},
	{"SELECT ?", "E003"},
	{"SELEC 1", "E003"},
	{"SELECT 1; SELECT 2", "E003"},
	{"DELETE FROM note RETURNING id", "E003"},
	{"ATTACH 'other.db' AS other", "E003"},
	{"VACUUM INTO 'other.db'", "E003"},
	{"WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) FROM n",
	 "found a query that did not finish in time"},
};

/* The writer stays open, so the rows are only in the write-ahead log. */
static void test_sql(void)
{
	AUTO_FREE char *path = path_join(outside.folder, "app.db");
	AUTO_FREE char *absent = path_join(outside.folder, "absent.db");
	struct error err;
	sqlite3 *writer;

	sqlite3_open(path, &writer);
	sqlite3_exec(writer,
		     "PRAGMA journal_mode = WAL; CREATE TABLE note (id INTEGER, name TEXT);"
		     "INSERT INTO note VALUES (9007199254740993, 'it''s 2'), (1e18, 'b')",
		     NULL, NULL, NULL);
	for (size_t i = 0; i < COUNT_OF(queries); i++)
		CHECK_NEW_TEXT(outcome(outside_sql(&outside, queries[i][0], "app.db", &err), &err),
			       queries[i][1]);
	CHECK(!outside_sql(&outside, "SELECT 1", "absent.db", &err) && err.exit == EXIT_FAILED);
	CHECK(!file_exists(absent));
	sqlite3_close(writer);
}

static char *called(const char *name, const char *script, mode_t mode, int ms)
{
	AUTO_FREE char *path = path_join(outside.checks, "check");
	AUTO_FREE char *text = xformat("#!/bin/sh\n%s\n", script);
	AUTO_JSON cJSON *command = json_build("{args:[%s, '{{trap}}', '$HOME']}", name);
	struct error err;

	file_write(path, text, strlen(text), mode, &err);
	outside.deadline = clock_ms() + ms;
	return outcome(outside_call(&outside, command, &err) == 0 ? xstrdup("passed") : NULL, &err);
}

static void test_call(void)
{
	enum {
		AMPLE = 30000
	};

	setenv("CHECK_TOKEN", "hunter2", true);
	mask_add(&mask, "hunter2");
	CHECK_NEW_TEXT(
		called("check", "echo \"$# $2 [$CHECK_TOKEN]\" hunter2 >&2; exit 4", 0700, AMPLE),
		"found 'check' exited with 4: 2 $HOME [] " MASK_STAND_IN);
	CHECK_NEW_TEXT(
		called("check", "grep '\"two\":\"2\"' >/dev/null && test -f app.db", 0700, AMPLE),
		"passed");
	CHECK_NEW_TEXT(called("check", "echo '{\"id\":9007199254740993,\"l\":[1],\"s\":\"x\"}'",
			      0700, AMPLE),
		       "passed");
	CHECK_TEXT(json_string(variables.values, "id"), "9007199254740993");
	CHECK_TEXT(json_string(variables.values, "l"), "[1]");
	CHECK_TEXT(json_string(variables.values, "s"), "x");
	CHECK_NEW_TEXT(called("check", "printf '{\"id\":'", 0700, AMPLE),
		       "found 'check' printed a malformed JSON object: {\"id\":");
	CHECK_NEW_TEXT(called("check", "sleep 30", 0700, 50),
		       "found 'check' did not finish in time");
	CHECK_NEW_TEXT(called("check", "", 0600, AMPLE), "E006");
	CHECK_NEW_TEXT(called("true", "", 0700, AMPLE), "E006");
	CHECK_NEW_TEXT(called("/bin/true", "", 0700, AMPLE), "E006");
	CHECK_NEW_TEXT(called("../checks/check", "", 0700, AMPLE), "E006");
}

int main(void)
{
	struct error err;
	AUTO_FREE char *folder = folder_make_temporary("aite-unit-", &err);
	AUTO_FREE char *checks = path_join(folder, "checks");

	outside.folder = folder;
	outside.checks = checks;
	variables_set(&variables, "trap", "a\" + \"\\(1)' OR '1'='1");
	variables_set(&variables, "two", "2");
	test_json();
	test_sql();
	test_call();
	folder_remove(folder);
	cJSON_Delete(variables.values);
	mask_release(&mask);
	return check_finish();
}
