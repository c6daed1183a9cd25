/* libaite/core/settings: where a value comes from, and what a wrong one is told. */
#include "core/settings/settings.h"

#include <unistd.h>

#include "check.h"
#include "core/base/file.h"

#define ARGS(...) ((char *[]){"aite-test", __VA_ARGS__})

static void write_config(const char *text)
{
	struct error err;

	CHECK(file_write("aite.config.json", text, strlen(text), 0600, &err) == 0);
}

/* One setting as JSON, or the error. */
static char *setting(const char *name, char **argv)
{
	struct settings settings;
	struct error err;
	int argc = 0;

	while (argv[argc])
		argc++;
	int outcome = settings_load(&settings, "exec select", argc, argv, &err);
	char *text = outcome < 0 ? xstrdup(err.text)
				 : json_print(settings_get(&settings, setting_named(name)));
	settings_release(&settings);
	return text;
}

static void check_sources(void)
{
	CHECK_NEW_TEXT(setting("jobs", ARGS(NULL)), "1");
	write_config("\xEF\xBB\xBF{\r\n\"jobs\": \"2\", \"baseUrl\": \"u\", \"var\": {\"a\": 1, "
		     "\"b\": 2}}");
	CHECK_NEW_TEXT(setting("jobs", ARGS(NULL)), "2");
	CHECK_NEW_TEXT(setting("base-url", ARGS(NULL)), "\"u\"");
	setenv("AITE_JOBS", "3", 1);
	CHECK_NEW_TEXT(setting("jobs", ARGS(NULL)), "3");
	CHECK_NEW_TEXT(setting("jobs", ARGS("--jobs=4", NULL)), "4");
	CHECK_NEW_TEXT(setting("jobs", ARGS("--", "--jobs=4", NULL)), "3");
	unsetenv("AITE_JOBS");
	CHECK_NEW_TEXT(setting("var", ARGS("--var", "b=x=y", NULL)), "{\"a\":\"1\",\"b\":\"x=y\"}");
	CHECK_NEW_TEXT(setting("tag", ARGS("--tag", "a", "--tag", "b", NULL)), "[\"a\",\"b\"]");
	CHECK_NEW_TEXT(setting("headed", ARGS("--headed", "--headless", NULL)), "false");
	CHECK_NEW_TEXT(setting("load-timeout", ARGS("--load-timeout", "2m", NULL)), "120000");
	write_config("{\"var\": {\"a\": 1, \"b\": null}}");
	CHECK_NEW_TEXT(setting("var", ARGS(NULL)), "{\"a\":\"1\"}");
}

static void check_refusal(char **argv, const char *words)
{
	AUTO_FREE char *said = setting("jobs", argv);

	check_that(strstr(said, words), __FILE__, __LINE__, said);
}

static void check_refusals(void)
{
	static const char *const configs[][2] = {
		{"{\"version\": \"1\"}", "must be a number"},
		{"{\"retrys\": 1}", "unknown key 'retrys'; did you mean 'retries'?"},
		{"{\"jobs\": 1.5}", "'jobs': wanted a whole number"},
		{"{\"jobs\": 1, \"jobs\": 2}", "twice"},
		{"{\"version\": 2}", "a newer one"},
		{"{\n\"jobs\": 1,\n}", "remove the comma"},
		{"{\"tag\": [\"a\",]}", "remove the comma"},
		{"{\n// why\n}", "line 2"},
		{"{\n// why\n}", "no comments"},
		{"{“jobs”: 1}", "straight double quotes"},
		{"```json\n{}\n```", "Markdown fence"},
		{"\n", "it is empty"},
		{"[]", "a JSON object"},
	};

	check_refusal(ARGS("--job", "2", NULL), "did you mean '--jobs'?");
	check_refusal(ARGS("--jobs", NULL), "needs a value");
	check_refusal(ARGS("--jobs", "0", NULL), "above 0");
	check_refusal(ARGS("--jobs", "99999999999999999999", NULL), "whole number");
	check_refusal(ARGS("--shard", "3/2", NULL), "I from 1 to N");
	check_refusal(ARGS("--shots", "failure|end", NULL), "wanted");
	check_refusal(ARGS("--config", "missing.json", NULL), "cannot read");
	for (size_t i = 0; i < COUNT_OF(configs); i++) {
		write_config(configs[i][0]);
		check_refusal(ARGS(NULL), configs[i][1]);
	}
}

int main(void)
{
	struct error err;
	AUTO_FREE char *folder = folder_make_temporary("aite-unit-", &err);

	if (!folder || chdir(folder) < 0 || clearenv() != 0)
		return 1;
	check_sources();
	check_refusals();
	folder_remove(folder);
	return check_finish();
}
