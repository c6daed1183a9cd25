#include "triage/report/report.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sys/file.h>
#include <unistd.h>

#include "core/base/file.h"
#include "core/results/runs.h"
#include "core/results/store.h"

enum {
	MAX_PROBLEMS = 200,
};

void report_add_problem(struct report *report, const char *sentence)
{
	int count = cJSON_GetArraySize(report->problems);

	if (count <= MAX_PROBLEMS && !json_list_has(report->problems, sentence))
		cJSON_AddItemToArray(
			report->problems,
			cJSON_CreateString(count < MAX_PROBLEMS ? sentence : "and more errors"));
}

static void note_error(struct report *report, const cJSON *error)
{
	AUTO_BUF struct buf line = {0};

	if (json_string(error, "file")) {
		buf_add_text(&line, json_text(error, "file"));
		if (json_int(error, "line", 0) > 0)
			buf_format(&line, ":%d:%d", json_int(error, "line", 0),
				   json_int(error, "column", 1));
		buf_format(&line, ": %s ", json_text(error, "code"));
	} else if (json_string(error, "program")) {
		buf_format(&line, "%s: ", json_text(error, "program"));
	}
	buf_add_text(&line, json_text(error, "message"));
	if (json_string(error, "hint"))
		buf_format(&line, "; %s", json_text(error, "hint"));
	report_add_problem(report, buf_text(&line));
}

static void note_about(struct report *report, const cJSON *record)
{
	static const char *const keys[] = {"run", "project", "commit", "base_url", "started"};

	for (size_t i = 0; i < COUNT_OF(keys); i++) {
		if (!json_get(report->about, keys[i]))
			json_set_string(report->about, keys[i], json_string(record, keys[i]));
	}
}

void report_note(struct report *report, const cJSON *record)
{
	if (record_is(record, "error")) {
		note_error(report, record);
	} else if (record_is(record, "run")) {
		note_about(report, record);
		json_append(report->about, "runs",
			    json_build("{run:%s, shard:%s}", json_text(record, "run"),
				       json_string(record, "shard")));
	} else if (record_is(record, "served")) {
		json_append(report->about, "served",
			    cJSON_CreateString(json_text(record, "output")));
	} else if (record_is(record, "result")) {
		note_about(report, record);
		lcov_add(&report->lcov, record);
		report->counts[result_outcome(record)]++;
		report->repairs += json_int(record, "repairs", 0) % 100000;
		report->ms += json_int(record, "ms", 0);
	}
}

int report_total(const struct report *report)
{
	int total = 0;

	for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++)
		total += report->counts[outcome];
	return total;
}

char *report_tally(const struct report *report)
{
	const int *counts = report->counts;
	struct buf tally = {0};

	buf_format(&tally, "%d passed, %d failed",
		   counts[OUTCOME_PASSED] + counts[OUTCOME_REPAIRED], counts[OUTCOME_FAILED]);
	if (counts[OUTCOME_FLAKY])
		buf_format(&tally, ", %d flaky", counts[OUTCOME_FLAKY]);
	if (counts[OUTCOME_SKIPPED])
		buf_format(&tally, ", %d skipped", counts[OUTCOME_SKIPPED]);
	if (report->repairs)
		buf_format(&tally, ", %d repair%s", report->repairs,
			   report->repairs == 1 ? "" : "s");
	return buf_detach(&tally);
}

int report_claim(struct report *report, const char *folder, struct error *err)
{
	AUTO_FREE char *path = path_join(folder, RUN_RECORDS);

	if (folder_make(folder, 0777, err) < 0)
		return -1;
	report->records = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
	if (report->records < 0 && errno == EEXIST)
		return 0;
	if (report->records < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write '%s'", path);
	flock(report->records, LOCK_SH);
	replace_string(&report->folder, folder);
	return 1;
}

static void index_line(struct report *report, const cJSON *record, size_t length)
{
	size_t count = report->entry_count;

	if (record_is(record, "result")) {
		if ((count & (count - 1)) == 0)
			report->entries = xreallocarray(report->entries, count ? 2 * count : 1,
							sizeof(*report->entries));
		report->entries[report->entry_count++] =
			(struct report_entry){report->size, length, result_outcome(record)};
	}
	report->size += (off_t)length;
}

int report_store(struct report *report, const cJSON *record, struct error *err)
{
	AUTO_FREE char *line = json_print(record);
	size_t length = strlen(line);

	line[length++] = '\n';
	if (fd_write_all(report->records, line, length) < 0)
		return error_system(err, EXIT_OUTSIDE, "cannot write '%s/" RUN_RECORDS "'",
				    report->folder);
	index_line(report, record, length);
	return 0;
}

static int index_records(struct report *report, const char *path, struct error *err)
{
	FILE *in = fopen(path, "re");
	AUTO_FREE char *line = NULL;
	size_t capacity = 0;
	ssize_t length;

	if (!in)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	while ((length = getline(&line, &capacity, in)) > 0) {
		AUTO_JSON cJSON *record = record_parse(line, length, err);

		if (!record)
			break;
		report_note(report, record);
		index_line(report, record, length);
	}
	fclose(in);
	return length > 0 ? error_prefix(err, "%s is damaged", path) : 0;
}

static int read_conclusion(struct report *report, struct error *err)
{
	AUTO_FREE char *path = path_join(report->folder, "run.json");
	AUTO_JSON cJSON *summary = NULL;

	if (store_load(path, &summary, err) < 0)
		return -1;
	if (!summary)
		report_add_problem(report, "the run has not ended, or was cut short");
	JSON_EACH (problem, json_get(summary, "problems")) {
		if (cJSON_IsString(problem))
			report_add_problem(report, problem->valuestring);
	}
	report->exit = json_int(summary, "exit", EXIT_OUTSIDE);
	report->ms = json_int(summary, "ms", (int)report->ms);
	return 0;
}

int report_open(struct report *report, const char *folder, struct error *err)
{
	AUTO_FREE char *path = path_join(folder, RUN_RECORDS);

	replace_string(&report->folder, folder);
	report->records = open(path, O_RDONLY | O_CLOEXEC);
	if (report->records < 0)
		return error_system(err, EXIT_INVALID, "cannot read '%s'", path);
	flock(report->records, LOCK_SH);
	if (index_records(report, path, err) < 0)
		return -1;
	return read_conclusion(report, err);
}

char *report_line(const struct report *report, size_t index)
{
	const struct report_entry *entry = &report->entries[index];
	AUTO_FREE char *line = xcalloc(entry->length + 1, 1);

	if (pread(report->records, line, entry->length, entry->offset) != (ssize_t)entry->length)
		return xstrdup("{}");
	return xstrndup(line, strcspn(line, "\n"));
}

cJSON *report_result(const struct report *report, size_t index)
{
	AUTO_FREE char *line = report_line(report, index);
	struct error unreadable;
	cJSON *result = json_parse(line, strlen(line), &unreadable);

	return result ? result : cJSON_CreateObject();
}

void report_release(struct report *report)
{
	close_indirect(&report->records);
	free(report->folder);
	free(report->entries);
	cJSON_Delete(report->about);
	cJSON_Delete(report->problems);
	lcov_release(&report->lcov);
}

char *report_duration(double ms)
{
	if (ms < 1000)
		return xformat("%.0f ms", ms);
	if (ms < 59950)
		return xformat("%.1f s", ms / 1000);
	double seconds = round(ms / 1000);
	return xformat("%.0f min %.0f s", floor(seconds / 60), fmod(seconds, 60));
}
