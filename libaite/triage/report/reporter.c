#include "triage/report/reporter.h"

#include <fcntl.h>
#include <sys/param.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/code.h"
#include "core/results/failed.h"
#include "core/results/runs.h"
#include "core/results/times.h"
#include "core/settings/program.h"
#include "triage/report/actions.h"
#include "triage/report/keeper.h"
#include "triage/report/progress.h"
#include "triage/report/sources.h"
#include "triage/report/summary.h"

struct reporter {
	const struct reporter_options *options;
	struct audit audit;
	struct report report;
	struct keeper keeper;
	struct summary summary;
	struct times times;
	struct outcomes outcomes;
};

static int print(const struct buf *text, struct error *err)
{
	progress_hide();
	if (fd_write_all(STDOUT_FILENO, text->data, text->length) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write the summary");
	return 0;
}

/* The runner reads both streams, and stdout may be taken by records. */
static void annotate(const struct reporter *reporter, const cJSON *record)
{
	int fd = reporter->options->passes_records ? STDERR_FILENO : STDOUT_FILENO;
	AUTO_BUF struct buf command = {0};

	if (!actions_is_here())
		return;
	actions_annotate(record, &command);
	fd_write_all(fd, command.data, command.length);
}

static void keep_code(const struct reporter *reporter, const cJSON *result)
{
	struct error err;

	if (code_save(reporter->options->results, result, &err) < 0)
		program_say("aite-report", "the record for --changed was not kept: %s", err.text);
}

static int take_record(cJSON *record, void *arg, struct error *err)
{
	struct reporter *reporter = arg;
	AUTO_BUF struct buf text = {0};

	report_note(&reporter->report, record);
	keeper_add(&reporter->keeper, record);
	annotate(reporter, record);
	if (record_is(record, "result")) {
		times_note(&reporter->times, record);
		outcomes_note(&reporter->outcomes, record);
		keep_code(reporter, record);
	}
	if (reporter->options->passes_records)
		return record_write(STDOUT_FILENO, record, err);
	if (record_is(record, "result"))
		summary_result(&reporter->summary, record, &text);
	if (print(&text, err) < 0)
		return -1;
	progress_show(&reporter->report);
	return 0;
}

static int read_file(struct reporter *reporter, const char *path, struct error *err)
{
	AUTO_CLOSE int fd = open(path, O_RDONLY | O_CLOEXEC);
	AUTO_FREE char *folder = path_folder(path);

	if (fd < 0)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	reporter->keeper.moved_to = folder;
	int outcome = filter_each(fd, &reporter->audit, take_record, reporter, err);
	reporter->keeper.moved_to = NULL;
	return outcome < 0 ? error_prefix(err, "%s", path) : 0;
}

/* One broken shard does not hide the others' results. */
static int read_sources(struct reporter *reporter, struct error *err)
{
	AUTO_JSON cJSON *paths = sources_find(reporter->options->sources, err);
	int outcome = paths ? 0 : -1;
	struct error later;

	reporter->keeper.is_merge = true;
	JSON_EACH (path, paths) {
		if (read_file(reporter, path->valuestring, outcome < 0 ? &later : err) < 0)
			outcome = -1;
	}
	return outcome;
}

static int read_stream(struct reporter *reporter, struct error *err)
{
	int64_t started = clock_ms();
	int outcome = reporter->options->sources[0] ? read_sources(reporter, err)
						    : filter_each(STDIN_FILENO, &reporter->audit,
								  take_record, reporter, err);

	if (!reporter->keeper.is_merge)
		reporter->report.ms = clock_ms() - started;
	if (outcome < 0) {
		/* Kept, so that these records are no greener when they are read again. */
		AUTO_JSON cJSON *error = record_from_error("aite-report", err);

		report_note(&reporter->report, error);
		keeper_add(&reporter->keeper, error);
	}
	return outcome;
}

static int check_suite(struct reporter *reporter, struct error *err)
{
	const struct reporter_options *options = reporter->options;
	bool wants_all_shards = !options->shard || options->sources[0];

	if ((!wants_all_shards || audit_check_shards(&reporter->audit, err) == 0) &&
	    audit_check_ran(&reporter->audit, err) == 0)
		return 0;
	report_add_problem(&reporter->report, err->text);
	return -1;
}

static void prune(const struct reporter *reporter)
{
	const struct reporter_options *options = reporter->options;
	const char *slash = options->shard ? strchr(options->shard, '/') : NULL;
	int64_t shards = slash ? strtol(slash + 1, NULL, 10) : 1;

	if (options->keep && !reporter->keeper.is_merge &&
	    cJSON_GetArraySize(json_get(reporter->report.about, "runs")) == 1)
		runs_prune(options->results, options->keep * shards);
}

/* Not for one shard: the others may have yet to divide the suite by the times as they are. */
static void keep_times(struct reporter *reporter)
{
	const struct reporter_options *options = reporter->options;
	AUTO_FREE char *path = path_join(options->results, TIMES_FILE);
	struct error err;

	if ((!options->shard || options->sources[0]) &&
	    times_save(&reporter->times, path, &err) < 0)
		program_say("aite-report", "the tests' times were not kept: %s", err.text);
}

static void keep_outcomes(const struct reporter *reporter)
{
	struct error err;

	if (outcomes_save(&reporter->outcomes, reporter->options->results, &err) < 0)
		program_say("aite-report", "the list for --failed was not kept: %s", err.text);
}

static int conclude(struct reporter *reporter, int outcome, struct error *err)
{
	struct report *report = &reporter->report;
	AUTO_BUF struct buf text = {0};
	struct error later;

	report->exit =
		MAX(audit_exit_code(&reporter->audit), outcome < 0 ? err->exit : EXIT_PASSED);
	int written = keeper_finish(&reporter->keeper, &later);
	if (written < 0) {
		outcome = error_set(err, EXIT_OUTSIDE, "no report was written: %s", later.text);
		report_add_problem(report, err->text);
		report->exit = EXIT_OUTSIDE;
	}
	if (actions_is_here() && actions_summarise(report, &later) < 0)
		program_say("aite-report", "%s", later.text);
	if (!reporter->options->passes_records)
		summary_end(&reporter->summary, report, written > 0, &text);
	if (print(&text, outcome < 0 ? &later : err) < 0 && outcome == 0)
		return -1;
	prune(reporter);
	err->exit = report->exit;
	return outcome < 0 ? -1 : (int)report->exit;
}

int reporter_run(const struct reporter_options *options, struct error *err)
{
	struct reporter reporter = {
		.options = options,
		.report = REPORT_INIT,
		.keeper = {.report = &reporter.report, .results = options->results},
		.summary = {.colour = summary_wants_colour(STDOUT_FILENO)},
	};

	if (!options->passes_records && isatty(STDOUT_FILENO))
		progress_start();
	progress_show(&reporter.report);
	int outcome = read_stream(&reporter, err);
	if (outcome == 0)
		outcome = check_suite(&reporter, err);
	if (outcome == 0)
		keep_times(&reporter);
	keep_outcomes(&reporter);
	outcome = conclude(&reporter, outcome, err);
	times_release(&reporter.times);
	outcomes_release(&reporter.outcomes);
	summary_release(&reporter.summary);
	report_release(&reporter.report);
	audit_release(&reporter.audit);
	return outcome;
}
