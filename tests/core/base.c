/* libaite/core/base: text, JSON, time, files and child programs. */
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"
#include "core/base/encoding.h"
#include "core/base/file.h"
#include "core/base/nearest.h"
#include "core/base/spawn.h"
#include "core/base/url.h"

static void check_text_helpers(void)
{
	CHECK_NEW_TEXT(text_from_bytes("a\0\xFF\xED\xA0\x80z", 7), "a�����z");
	CHECK_NEW_TEXT(text_collapse("\u00a0 e\u0301\t\n b "), "é b");
	CHECK_NEW_TEXT(text_fold("STRAßE"), "strasse");
	CHECK_NEW_TEXT(text_shorten("aé", 2), "a…");
	CHECK_NEW_TEXT(text_shorten("aé", 3), "aé");
	CHECK_NEW_TEXT(text_printable("a\033[2J\n\xE2\x80\xA8"), "a\\u001b[2J\\n\\u2028");
	CHECK(text_has_word("a bc", "bc") && !text_has_word("a bc", "b") &&
	      !text_has_word("a", ""));
	CHECK(!text_equals(NULL, NULL) && !text_ends("a", "ba"));
	CHECK(edit_distance("clcik", "CLICK") == 1 && edit_distance("", "ab") == 2);

	struct nearest nearest = {.word = "retrys"};
	nearest_offer(&nearest, "jobs");
	CHECK(!nearest.best);
	nearest_offer(&nearest, "retries");
	CHECK_TEXT(nearest.best, "retries");
}

static char *decoded(const char *bytes, size_t length)
{
	AUTO_BUF struct buf content = {0};
	struct error err;

	buf_add(&content, bytes, length);
	return encoding_to_utf8(&content, &err) < 0 ? xstrdup(err.text) : buf_detach(&content);
}

static void check_encodings(void)
{
	AUTO_BUF struct buf bytes = {0};

	CHECK_NEW_TEXT(decoded("\xEF\xBB\xBFz", 4), "z");
	CHECK_NEW_TEXT(decoded("\xFF\xFE\xE9\0\x71\x67", 6), "é東");
	CHECK_NEW_TEXT(decoded("\xFE\xFF\0z", 4), "z");
	CHECK_NEW_TEXT(decoded("\xFF\xFE", 2), "");
	CHECK_NEW_TEXT(decoded("\xFF\xFEz", 3), "not valid UTF-16LE; save it as UTF-8");
	CHECK_NEW_TEXT(decoded("z\n\xE9", 3),
		       "line 2 is not UTF-8 text (byte 0xE9); save it as UTF-8");
	CHECK_NEW_TEXT(base64_encode("a\0b\xFF", 4), "YQBi/w==");
	CHECK(base64_decode("YQBi/w==", &bytes) && bytes.length == 4 && bytes.data[2] == 'b');
	CHECK(!base64_decode("Y*==", &bytes));
}

static char *reprinted(const char *text)
{
	struct error err;
	AUTO_JSON cJSON *value = json_parse(text, strlen(text), &err);

	return value ? json_print(value) : xstrdup(err.text);
}

static void check_json(void)
{
	AUTO_JSON cJSON *value = json_build("{a:%s, gone:%s, b:[%d, 'x', {c:%b}], big:%f}", "\"",
					    NULL, 1, true, 1e300);

	CHECK_NEW_TEXT(json_print(value),
		       "{\"a\":\"\\\"\",\"b\":[1,\"x\",{\"c\":true}],\"big\":1e+300}");
	CHECK(!json_get(value, "A") && !json_get(NULL, "a") && json_int(value, "a", 7) == 7);
	CHECK(json_int(value, "big", 7) > 0);
	CHECK(json_list_has(json_get(value, "b"), "x") &&
	      !json_list_has(json_get(value, "b"), "1"));
	CHECK(json_same_field(value, NULL, "gone") && !json_same_field(value, NULL, "a"));
	json_set(value, "b", NULL);
	json_set(value, "big", NULL);
	json_set_string(value, "a", json_string(value, "a"));
	json_append(value, "list", cJSON_CreateArray());
	CHECK_NEW_TEXT(json_print_indented(value),
		       "{\n  \"a\": \"\\\"\",\n  \"list\": [\n    []\n  ]\n}\n");
	CHECK_NEW_TEXT(reprinted("\"a\\u0000b\\ud800\\ud83d\\ude00\\\\u0000\""),
		       "\"a�b�😀\\\\u0000\"");
	CHECK_NEW_TEXT(reprinted("{} {}"), "not valid JSON at column 4");
	CHECK_NEW_TEXT(reprinted("[\n1,x]"), "not valid JSON at line 2, column 3");
}

static void check_json_insertion(void)
{
	AUTO_JSON cJSON *list = json_build("[2, 4]");

	json_insert(list, 1, cJSON_CreateNumber(3));
	json_insert(list, 0, cJSON_CreateNumber(1));
	json_insert(list, 4, cJSON_CreateNumber(5));
	AUTO_FREE char *text = json_print(list);
	CHECK(text_equals(text, "[1,2,3,4,5]"));
}

static void check_json_numbers(void)
{
	static const char exact[] =
		"{\"1\":[5105105105105100,\"2\\\"3\",-1234567890123456789,true,0.00001,1.50,1E400,"
		"7,"
		"1234567890123456789012345678901234567890123456789012345678901234567890]}";
	AUTO_JSON cJSON *parsed = json_parse(exact, strlen(exact), &(struct error){0});
	AUTO_JSON cJSON *copy = json_copy(parsed);
	AUTO_JSON cJSON *made =
		json_build("[%l, %f, %f]", (int64_t)5105105105105101, 0.1 + 0.2, 0.1);

	CHECK_NEW_TEXT(json_print(copy), exact);
	CHECK(cJSON_GetArrayItem(json_get(copy, "1"), 8)->valuedouble > 1e69);
	CHECK_NEW_TEXT(json_print(made), "[5105105105105101,0.30000000000000004,0.1]");
	CHECK_NEW_TEXT(reprinted("[007, 1., \"\\u0001\\t\"]"), "[7,1,\"\\u0001\\t\"]");
	CHECK_NEW_TEXT(reprinted("[1.5, 2.5 x]"), "not valid JSON at column 11");
}

static void check_durations(void)
{
	static const char *const wrong[] = {"", "5", "s", "-1s", "1e3s", "0x1s", "1.2.3s", "1 s"};
	int64_t ms = 0;

	CHECK(duration_parse("1.5S", &ms) && ms == 1500);
	CHECK(duration_parse("2m", &ms) && ms == 120000);
	for (size_t i = 0; i < COUNT_OF(wrong); i++)
		CHECK(!duration_parse(wrong[i], &ms));
	CHECK_NEW_TEXT(duration_format(90000), "90s");
	CHECK_NEW_TEXT(duration_format(0), "0ms");
	CHECK(clock_left(clock_ms() - 5) == 0);
}

static void check_files(void)
{
	struct error err;
	AUTO_FREE char *folder = folder_make_temporary("aite-unit-", &err);
	AUTO_FREE char *path = path_join(folder, "new/file");
	AUTO_FREE char *dangling = path_join(folder, "link");
	AUTO_BUF struct buf content = {0};
	struct stat info;

	CHECK(file_write(path, "old", 3, 0600, &err) == 0 &&
	      file_write(path, "new", 3, 0600, &err) == 0);
	CHECK(file_create(path, "other", 5, 0600, &err) < 0 && err.exit == EXIT_INVALID);
	CHECK(file_read(path, 3, &content, &err) == 0);
	CHECK_TEXT(buf_text(&content), "new");
	CHECK(stat(path, &info) == 0 && (info.st_mode & 0777) == 0600);
	CHECK(file_read(path, 2, &content, &err) < 0 && text_equals(err.code, "E007"));
	CHECK(file_read(folder, 9, &content, &err) < 0);
	CHECK(symlink("nowhere", dangling) == 0 && file_create(dangling, "", 0, 0600, &err) < 0);
	CHECK(folder_remove(folder) && !file_exists(path));
	CHECK_NEW_TEXT(path_join("a/", "b"), "a/b");
	CHECK_NEW_TEXT(path_join("a", "/b"), "/b");
	CHECK_NEW_TEXT(path_folder("a"), ".");
}

static struct spawn_output shell(const char *script, const char *input, int64_t ms, size_t limit)
{
	struct spawn spawn = {(const char *[]){"sh", "-c", script, NULL},
			      .scrub_environment = true};
	struct spawn_output output = {0};
	struct error err;

	CHECK(spawn_capture(&spawn, input, clock_ms() + ms, limit, &output, &err) == 0);
	return output;
}

static void check_children(void)
{
	AUTO_FREE char *large = xformat("%0500000d", 1);
	struct spawn missing = {.argv = (const char *[]){"/no/such/program", NULL}};
	struct error err;

	setenv("AITE_UNIT", "seen", 1);
	struct spawn_output output =
		shell("cat; echo \"[$AITE_UNIT]\" >&2; exit 3", large, 60000, 1 << 20);
	CHECK(output.status == 3 && text_equals(buf_text(&output.out), large));
	CHECK_TEXT(buf_text(&output.err), "[]\n");
	spawn_output_release(&output);
	output = shell("exit 0", large, 60000, 100);
	CHECK(output.status == 0);
	spawn_output_release(&output);
	output = shell("sleep 600", NULL, 20, 100);
	CHECK(output.timed_out && output.status != 0);
	spawn_output_release(&output);
	output = shell("yes", NULL, 60000, 100);
	CHECK(output.too_long);
	spawn_output_release(&output);
	CHECK(spawn_start(&missing, &err) < 0);
}

static void check_addresses(void)
{
	CHECK_NEW_TEXT(url_origin("https://a.example:8/b?c"), "https://a.example:8");
	CHECK_NEW_TEXT(url_origin("/go?to=https://a.example/"), "");
	CHECK_TEXT(url_after_origin("http://a.example?q=/x"), "?q=/x");
	CHECK_NEW_TEXT(url_path("http://a.example/b/c?d#e"), "/b/c");
	CHECK_NEW_TEXT(url_host("http://ada:pw@a.example:8/@b"), "a.example");
	CHECK_NEW_TEXT(url_site("http://api.eu.shop.example:8/"), "shop.example");
	CHECK_NEW_TEXT(url_site("https://www.shop.co.uk/"), "shop.co.uk");
	CHECK_NEW_TEXT(url_site("http://10.1.2.3/"), "10.1.2.3");
	CHECK_NEW_TEXT(url_site("http://[::1]:8/"), "[::1]");
	CHECK_NEW_TEXT(url_site("about:blank"), "");
}

int main(void)
{
	check_addresses();
	check_text_helpers();
	check_encodings();
	check_json();
	check_json_insertion();
	check_json_numbers();
	check_durations();
	check_files();
	check_children();
	return check_finish();
}
