#include "write/coverage/coverage.h"

#include "core/base/file.h"
#include "core/base/interrupt.h"
#include "core/stages/stages.h"
#include "run/reset.h"
#include "write/live/telling.h"
#include "write/live/verbs.h"

static cJSON *walk_in_new_browser(const struct settings *settings, const cJSON *test,
				  struct error *err)
{
	AUTO_LIVE struct live live = {0};
	cJSON *walked = NULL;
	struct error unclosed;

	if (live_start(&live, settings, NULL, err) == 0) {
		replace_string(&live.script, json_text(test, "file"));
		if (!json_get(live.state, "base_url"))
			json_set_string(live.state, "base_url", json_string(test, "base"));
		if (live_serve_script_folder(&live, err) == 0)
			walked = coverage_walk(&live, test, err);
	}
	live_close(&live, &unclosed);
	return walked;
}

/* A test that is not green shows nothing about the app, so it goes into `left_out`. */
static int count_test(const struct settings *settings, const cJSON *test, cJSON *tally,
		      cJSON *left_out, struct error *err)
{
	bool skips = json_get(test, "skip");
	AUTO_JSON cJSON *walked = skips ? NULL : walk_in_new_browser(settings, test, err);

	if (!skips && !walked)
		return -1;
	tally_merge(tally, json_get(walked, "tally"));
	if (json_get(walked, "tally"))
		return 0;
	AUTO_FREE char *why = xformat("%s: \"%s\" %s%s", json_text(test, "file"),
				      json_text(test, "name"), skips ? "is skipped" : "failed: ",
				      json_text(json_get(walked, "failure"), "message"));
	cJSON_AddItemToArray(left_out, cJSON_CreateString(why));
	return 0;
}

static cJSON *counts_of(const cJSON *tally, const char *kind)
{
	return json_build("{met:%d, used:%d, checked:%d}", tally_count(tally, kind, NULL),
			  tally_count(tally, kind, "used"), tally_count(tally, kind, "checked"));
}

static int print_tally(const struct settings *settings, const cJSON *tally, const cJSON *left_out,
		       const char *sheet, struct error *err)
{
	AUTO_JSON cJSON *fields =
		json_build("{pages:%J, controls:%J, writes:%J}", counts_of(tally, "page"),
			   counts_of(tally, "control"), counts_of(tally, "write"));
	AUTO_BUF struct buf text = {0};

	JSON_EACH (thing, tally) {
		if (verb_print(settings, "met", thing, "", err) < 0)
			return -1;
	}
	JSON_EACH (counts, fields)
		tell_line(&text, "%-8s %d met, %d used, %d checked", counts->string,
			  json_int(counts, "met", 0), json_int(counts, "used", 0),
			  json_int(counts, "checked", 0));
	JSON_EACH (why, left_out)
		tell_line(&text, "not counted: %s", why->valuestring);
	tell_line(&text, "What is left: %s", sheet);
	json_set(fields, "left_out", json_copy(left_out));
	json_set_string(fields, "file", sheet);
	return verb_print(settings, "coverage", fields, buf_text(&text), err);
}

int verb_coverage(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *tally = cJSON_CreateObject();
	AUTO_JSON cJSON *left_out = cJSON_CreateArray();
	AUTO_FREE char *sheet =
		path_join(settings_text(settings, SETTING_RESULTS), "coverage.html");

	if (settings->operand_count == 0)
		return error_set(err, EXIT_INVALID, "name the suite's scripts");
	AUTO_JSON cJSON *tests = stages_parse(settings, settings->operands, true, err);
	if (!tests || reset_app(settings, err) < 0)
		return -1;
	interrupt_catch();
	JSON_EACH (test, tests) {
		if (count_test(settings, test, tally, left_out, err) < 0)
			return -1;
	}
	if (coverage_write_sheet(sheet, tally, left_out, err) < 0 ||
	    print_tally(settings, tally, left_out, sheet, err) < 0)
		return -1;
	return cJSON_GetArraySize(left_out) < cJSON_GetArraySize(tests) ? EXIT_PASSED : EXIT_FAILED;
}
