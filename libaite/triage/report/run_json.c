/* run.json: the run's totals, then its results, one a line. */
#include "core/results/store.h"
#include "triage/report/formats.h"

static cJSON *totals(const struct report *report)
{
	const int *counts = report->counts;
	cJSON *head = json_build("{version:%d, dir:%s}", STORE_VERSION, report->folder);
	AUTO_JSON cJSON *figures = json_build(
		"{status:%s, exit:%d, ms:%l, passed:%d, failed:%d, skipped:%d, flaky:%d, "
		"repairs:%d, problems:%j}",
		report->exit ? "failed" : "passed", report->exit, report->ms,
		counts[OUTCOME_PASSED] + counts[OUTCOME_REPAIRED] + counts[OUTCOME_FLAKY],
		counts[OUTCOME_FAILED], counts[OUTCOME_SKIPPED], counts[OUTCOME_FLAKY],
		report->repairs, report->problems);

	json_merge(head, report->about);
	json_merge(head, figures);
	return head;
}

void run_json_write(FILE *out, const struct report *report)
{
	AUTO_JSON cJSON *head = totals(report);

	fputs("{\n", out);
	JSON_EACH (field, head) {
		AUTO_FREE char *value = json_print(field);

		fprintf(out, "  \"%s\": %s,\n", field->string, value);
	}
	fputs("  \"results\": [", out);
	for (size_t i = 0; i < report->entry_count; i++) {
		AUTO_FREE char *line = report_line(report, i);

		fprintf(out, "%s\n    %s", i ? "," : "", line);
	}
	fputs("\n  ]\n}\n", out);
}
