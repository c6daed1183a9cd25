/* result → the terminal summary, run.json, report.html, JUnit and TAP. */
#include <unistd.h>

#include "core/settings/program.h"
#include "triage/report/reporter.h"

static int run(const struct settings *settings, struct error *err);

static struct program program = {
	.name = "aite-report",
	.operands = "[FOLDER]...",
	.summary = "Summarise results, and write run.json, report.html, JUnit and TAP.",
	.details =
		"It reads records on stdin. Given the folders of several runs, such as a suite's\n"
		"shards, it merges them and their screenshots into one new report instead.",
	.run = run,
};

static int run(const struct settings *settings, struct error *err)
{
	struct reporter_options options = {
		.results = settings_text(settings, SETTING_RESULTS),
		.sources = settings->operands,
		.shard = settings_text(settings, SETTING_SHARD),
		.keep = settings_number(settings, SETTING_KEEP),
		.passes_records = settings_flag(settings, SETTING_JSON),
	};

	program.writes_records = options.passes_records;
	if (!settings->operand_count && isatty(STDIN_FILENO))
		return error_set(err, EXIT_INVALID, "pipe records in, or name the folders of runs");
	return reporter_run(&options, err);
}

int main(int argc, char **argv)
{
	return program_main(&program, argc, argv);
}
