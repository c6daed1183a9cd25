#include "triage/coverage/coverage.h"

#include <sys/param.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/met.h"
#include "core/results/result.h"
#include "core/stream/filter.h"

struct tally {
	const struct settings *settings;
	cJSON *things;
	cJSON *left_out;
	int counted;
	int folded_at; /* how many things there were after the last fold */
	int added;     /* since then */
};

/* A test that is not green shows nothing about the app. */
static void leave_out(struct tally *tally, const cJSON *result)
{
	bool skipped = result_outcome(result) == OUTCOME_SKIPPED;
	AUTO_FREE char *why =
		xformat("%s: \"%s\" %s%s", json_text(result, "file"), json_text(result, "name"),
			skipped ? "is skipped" : "failed: ",
			json_text(json_get(result, "failure"), "message"));

	cJSON_AddItemToArray(tally->left_out, cJSON_CreateString(why));
}

static void count_in(struct tally *tally, const cJSON *result)
{
	tally->counted++;
	JSON_EACH (thing, json_get(result, "met")) {
		cJSON_AddItemToArray(tally->things, json_copy(thing));
		tally->added++;
	}
	if (tally->added < tally->folded_at)
		return;
	met_fold(tally->things);
	tally->folded_at = cJSON_GetArraySize(tally->things);
	tally->added = 0;
}

static int take_record(cJSON *record, void *arg, struct error *err)
{
	struct tally *tally = arg;

	if (record_is(record, "error") && settings_flag(tally->settings, SETTING_JSON))
		return record_write(STDOUT_FILENO, record, err);
	if (!record_is(record, "result"))
		return 0;
	if (!result_is_green(record))
		leave_out(tally, record);
	else if (json_get(record, "met"))
		count_in(tally, record);
	else
		return error_set(
			err, EXIT_INVALID,
			"these results say nothing of what they met; run them with --inventory");
	return 0;
}

static int print_record(const char *type, const cJSON *fields, struct error *err)
{
	AUTO_JSON cJSON *record = record_new(type);

	json_merge(record, fields);
	return record_write(STDOUT_FILENO, record, err);
}

static int print_records(const struct tally *tally, cJSON *totals, const char *sheet,
			 struct error *err)
{
	JSON_EACH (thing, tally->things) {
		if (print_record("met", thing, err) < 0)
			return -1;
	}
	json_set(totals, "left_out", json_copy(tally->left_out));
	json_set_string(totals, "file", sheet);
	return print_record("coverage", totals, err);
}

static void print_summary(const struct tally *tally, const cJSON *totals, const char *sheet)
{
	JSON_EACH (counts, totals)
		printf("%-8s %d met, %d used, %d checked\n", counts->string,
		       json_int(counts, "met", 0), json_int(counts, "used", 0),
		       json_int(counts, "checked", 0));
	JSON_EACH (why, tally->left_out) {
		AUTO_FREE char *printable = text_printable(why->valuestring);

		printf("not counted: %s\n", printable);
	}
	printf("What is left: %s\n", sheet);
}

static cJSON *counts_of(const cJSON *things, const char *kind)
{
	return json_build("{met:%d, used:%d, checked:%d}", met_count(things, kind, NULL),
			  met_count(things, kind, "used"), met_count(things, kind, "checked"));
}

static int publish(const struct tally *tally, struct error *err)
{
	AUTO_FREE char *sheet =
		path_join(settings_text(tally->settings, SETTING_RESULTS), "coverage.html");

	met_arrange(tally->things);
	AUTO_JSON cJSON *totals =
		json_build("{pages:%J, controls:%J, writes:%J}", counts_of(tally->things, "page"),
			   counts_of(tally->things, "control"), counts_of(tally->things, "write"));
	if (coverage_write_sheet(sheet, tally->things, tally->left_out, err) < 0)
		return -1;
	if (settings_flag(tally->settings, SETTING_JSON))
		return print_records(tally, totals, sheet, err);
	print_summary(tally, totals, sheet);
	return 0;
}

static int conclude(const struct tally *tally, const struct audit *audit, struct error *err)
{
	/* The counts of a run that broke would pass for those of the whole suite. */
	if (audit->worst_error)
		return (int)audit->worst_error;
	if (publish(tally, err) < 0)
		return -1;
	return tally->counted ? EXIT_PASSED : MAX(EXIT_FAILED, (int)audit->worst_result);
}

int coverage_tally(const struct settings *settings, struct error *err)
{
	AUTO_JSON cJSON *things = cJSON_CreateArray();
	AUTO_JSON cJSON *left_out = cJSON_CreateArray();
	struct tally tally = {.settings = settings, .things = things, .left_out = left_out};
	struct audit audit = {0};
	int code = filter_each(STDIN_FILENO, &audit, take_record, &tally, err);

	if (code == 0)
		code = conclude(&tally, &audit, err);
	audit_release(&audit);
	return code;
}
