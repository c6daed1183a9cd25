#include "triage/report/formats.h"

#include <unistd.h>

#include "core/base/file.h"
#include "core/results/runs.h"
#include "core/stream/record.h"
#include "triage/report/html.h"

/* A file that is written under another name, and takes its own when it is whole. */
struct draft {
	FILE *out;
	char *path;
	char *temporary;
};

/* Whether or not this fails, draft_finish() must follow. */
static int draft_start(struct draft *draft, const char *folder, const char *name, struct error *err)
{
	AUTO_FREE char *unique = text_random(8);

	draft->path = path_join(folder, name);
	draft->temporary = xformat("%s/.%s.%s.tmp", folder, name, unique);
	draft->out = fopen(draft->temporary, "we");
	return draft->out ? 0 : error_system(err, EXIT_OUTSIDE, "cannot write '%s'", draft->path);
}

static int draft_finish(struct draft *draft, int outcome, struct error *err)
{
	bool is_whole = draft->out && !ferror(draft->out);

	if (draft->out && fclose(draft->out) != 0)
		is_whole = false;
	if (outcome == 0 && (!is_whole || rename(draft->temporary, draft->path) < 0))
		outcome = error_system(err, EXIT_OUTSIDE, "cannot write '%s'", draft->path);
	unlink(draft->temporary);
	free(draft->temporary);
	free(draft->path);
	return outcome;
}

static int write_file(const struct report *report, const char *name,
		      void (*write_format)(FILE *out, const struct report *report),
		      struct error *err)
{
	struct draft draft;
	int outcome = draft_start(&draft, report->folder, name, err);

	if (outcome == 0)
		write_format(draft.out, report);
	return draft_finish(&draft, outcome, err);
}

static int write_page(const struct report *report, struct error *err)
{
	struct draft draft;
	int outcome = draft_start(&draft, report->folder, "report.html", err);

	if (outcome == 0)
		outcome = html_write(draft.out, report, false, err);
	return draft_finish(&draft, outcome, err);
}

static int write_timelines(const struct report *report, struct error *err)
{
	int outcome = 0;

	for (size_t i = 0; outcome == 0 && i < report->entry_count; i++) {
		AUTO_JSON cJSON *result = report_result(report, i);
		AUTO_FREE char *name = html_timeline_name(result);
		struct draft draft;

		if (!name)
			continue;
		outcome = draft_start(&draft, report->folder, name, err);
		if (outcome == 0)
			outcome = html_write_timeline(draft.out, report, result, err);
		outcome = draft_finish(&draft, outcome, err);
	}
	return outcome;
}

static int write_records(FILE *out, const char *path, const cJSON *result, const cJSON *verdict,
			 struct error *err)
{
	FILE *in = fopen(path, "re");
	AUTO_FREE char *line = NULL;
	size_t capacity = 0;

	if (!in)
		return error_system(err, EXIT_OUTSIDE, "cannot read '%s'", path);
	for (ssize_t length; (length = getline(&line, &capacity, in)) > 0;) {
		AUTO_JSON cJSON *record = record_parse(line, length, err);
		bool is_judged = record_is(record, "result") &&
				 json_same_field(record, result, "id") &&
				 json_same_field(record, result, "runid");

		if (is_judged)
			json_set(record, "verdict", json_copy(verdict));
		AUTO_FREE char *judged = is_judged ? json_print(record) : NULL;
		fprintf(out, judged ? "%s\n" : "%s", judged ? judged : line);
	}
	fclose(in);
	return 0;
}

int formats_add_verdict(const char *folder, const cJSON *result, const cJSON *verdict,
			struct error *err)
{
	struct report report = REPORT_INIT;
	struct draft draft;
	int outcome = draft_start(&draft, folder, RUN_RECORDS, err);

	if (outcome == 0)
		outcome = write_records(draft.out, draft.path, result, verdict, err);
	outcome = draft_finish(&draft, outcome, err);
	if (outcome == 0)
		outcome = report_open(&report, folder, err);
	if (outcome == 0)
		outcome = write_page(&report, err);
	if (outcome == 0)
		outcome = write_file(&report, "run.json", run_json_write, err);
	report_release(&report);
	return outcome;
}

/* run.json comes last: once it is there, so is the rest. */
int formats_write(const struct report *report, struct error *err)
{
	if (write_file(report, "junit.xml", junit_write, err) < 0 ||
	    write_file(report, "results.tap", tap_write, err) < 0 ||
	    write_timelines(report, err) < 0 || write_page(report, err) < 0)
		return -1;
	if (report->lcov.is_measured && lcov_write(&report->lcov, report->folder, err) < 0)
		return -1;
	return write_file(report, "run.json", run_json_write, err);
}
