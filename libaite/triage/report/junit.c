/* JUnit XML, as GitLab reads it. */
#include "core/base/file.h"
#include "core/stream/status.h"
#include "triage/report/details.h"
#include "triage/report/formats.h"
#include "triage/report/markup.h"

/* GitLab looks for an attachment from the top of the checkout. */
static char *attachment_path(const char *picture)
{
	const char *project = getenv("CI_PROJECT_DIR");

	if (!project || !*project)
		return xstrdup(picture);
	AUTO_FREE char *top = path_join(project, "");
	AUTO_FREE char *absolute = path_absolute(picture);
	return xstrdup(text_starts(absolute, top) ? absolute + strlen(top) : picture);
}

static void write_output(FILE *out, const cJSON *result, const char *details)
{
	const cJSON *failure = result_failure(result);
	const char *picture = failure_picture(failure);

	if (!picture && !*details)
		return;
	fputs("      <system-out>", out);
	if (picture) {
		AUTO_FREE char *path = attachment_path(picture);

		markup(out, "[[ATTACHMENT|%s]]\n", path);
	}
	markup(out, "%s</system-out>\n", details);
}

static void write_outcome(FILE *out, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const char *element = status_is(result, STATUS_ERROR) ? "error" : "failure";
	AUTO_FREE char *details = details_text(result);
	AUTO_FREE char *sentence = failure_sentence(failure);
	enum outcome outcome = result_outcome(result);

	if (outcome == OUTCOME_FAILED)
		markup(out, "      <%s type=\"%s\" message=\"%s\">%s</%s>\n", element,
		       json_text(failure, "reason"), sentence, details, element);
	else if (outcome == OUTCOME_SKIPPED)
		markup(out, "      <skipped message=\"%s\">%s</skipped>\n",
		       json_text(result, "skip"), json_text(result, "skip"));
	write_output(out, result, result_is_green(result) ? details : "");
}

/* GitLab drops a test whose file and name it has seen, so a repeat gets a number. */
static char *distinct_name(cJSON **seen, const cJSON *result)
{
	if (!json_is(*seen, "file", json_text(result, "file"))) {
		cJSON_Delete(*seen);
		*seen = json_build("{file:%s, names:{}}", json_text(result, "file"));
	}
	const char *name = json_text(result, "name");
	int count = json_int(json_get(*seen, "names"), name, 0) + 1;
	json_set_number(json_get(*seen, "names"), name, count);
	return count == 1 ? xstrdup(name) : xformat("%s (%d)", name, count);
}

static void write_case(FILE *out, const cJSON *result, const char *name)
{
	const char *file = json_text(result, "file");

	markup(out, "    <testcase classname=\"%s\" name=\"%s\" file=\"%s\"", file, name, file);
	fprintf(out, " time=\"%.3f\">\n", json_number(result, "ms", 0) / 1000);
	write_outcome(out, result);
	fputs("    </testcase>\n", out);
}

static int count_errors(const struct report *report)
{
	int count = 0;

	for (size_t i = 0; i < report->entry_count; i++) {
		if (report->entries[i].outcome != OUTCOME_FAILED)
			continue;
		AUTO_JSON cJSON *result = report_result(report, i);
		count += status_is(result, STATUS_ERROR);
	}
	return count;
}

/* A problem with the run is a test case too: a reader of this file alone must see red. */
void junit_write(FILE *out, const struct report *report)
{
	AUTO_JSON cJSON *seen = NULL;
	int problems = cJSON_GetArraySize(report->problems);
	int errors = count_errors(report);
	const char *project = json_string(report->about, "project");
	int number = 0;

	fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", out);
	markup(out,
	       "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\" skipped=\"%d\"",
	       project ? project : "aite", report_total(report) + problems,
	       report->counts[OUTCOME_FAILED] - errors, errors + problems,
	       report->counts[OUTCOME_SKIPPED]);
	fprintf(out, " time=\"%.3f\">\n", (double)report->ms / 1000);
	for (size_t i = 0; i < report->entry_count; i++) {
		AUTO_JSON cJSON *result = report_result(report, i);
		AUTO_FREE char *name = distinct_name(&seen, result);

		write_case(out, result, name);
	}
	JSON_EACH (problem, report->problems)
		markup(out,
		       "    <testcase classname=\"aite\" name=\"error %d\" time=\"0\">\n"
		       "      <error message=\"%s\">%s</error>\n    </testcase>\n",
		       ++number, problem->valuestring, problem->valuestring);
	fputs("  </testsuite>\n</testsuites>\n", out);
}
