/* The Test Anything Protocol, version 13. */
#include "triage/report/details.h"
#include "triage/report/formats.h"

/* An unescaped '#' would let a test's name turn its failure into a TODO. */
static void write_description(FILE *out, const char *text)
{
	AUTO_FREE char *printable = text_printable(text);

	for (const char *at = printable; *at; at++) {
		if (*at == '#' || *at == '\\')
			fputc('\\', out);
		fputc(*at, out);
	}
}

static void write_result(FILE *out, size_t number, const cJSON *result)
{
	enum outcome outcome = result_outcome(result);
	AUTO_JSON cJSON *lines = details_list(result);

	fprintf(out, "%s %zu - ", outcome == OUTCOME_FAILED ? "not ok" : "ok", number);
	write_description(out, json_text(result, "name"));
	if (outcome == OUTCOME_SKIPPED) {
		fputs(" # SKIP ", out);
		write_description(out, json_text(result, "skip"));
		fputc('\n', out);
		return;
	}
	fputc('\n', out);
	JSON_EACH (line, lines)
		fprintf(out, "# %s\n", json_text(line, "text"));
}

void tap_write(FILE *out, const struct report *report)
{
	size_t number = 0;

	fprintf(out, "TAP version 13\n1..%zu\n",
		report->entry_count + cJSON_GetArraySize(report->problems));
	while (number < report->entry_count) {
		AUTO_JSON cJSON *result = report_result(report, number);

		write_result(out, ++number, result);
	}
	JSON_EACH (problem, report->problems) {
		fprintf(out, "not ok %zu - ", ++number);
		write_description(out, problem->valuestring);
		fputc('\n', out);
	}
}
