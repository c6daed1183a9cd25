#include "triage/report/summary.h"

#include <unistd.h>

#include "core/stream/status.h"
#include "triage/report/details.h"

enum {
	MAX_NAME_BYTES = 300,
	MAX_FAILURES_REPEATED = 20,
	/* With fewer tests than this, the failures are still on the screen at the end. */
	REPEAT_FAILURES_FROM = 10,
};

static const char BOLD[] = "1";
static const char DIM[] = "2";
static const char RED[] = "31";
static const char GREEN[] = "32";
static const char YELLOW[] = "33";

bool summary_wants_colour(int fd)
{
	const char *refusal = getenv("NO_COLOR");

	return isatty(fd) && !(refusal && *refusal) && !text_equals(getenv("TERM"), "dumb");
}

static void paint(const struct summary *summary, const char *style, const char *text,
		  struct buf *out)
{
	AUTO_FREE char *printable = text_printable(text);

	if (summary->colour && style)
		buf_format(out, "\033[%sm%s\033[0m", style, printable);
	else
		buf_add_text(out, printable);
}

static void add_heading(const struct summary *summary, const cJSON *result, struct buf *out)
{
	static const char *const labels[] = {"FAIL", "FLAKY", "pass", "skip", "pass"};
	static const char *const styles[] = {"1;31", YELLOW, YELLOW, YELLOW, GREEN};
	enum outcome outcome = result_outcome(result);
	AUTO_FREE char *label =
		xformat("%-6s", status_is(result, STATUS_ERROR) ? "ERROR" : labels[outcome]);
	AUTO_FREE char *name = text_shorten(json_text(result, "name"), MAX_NAME_BYTES);
	AUTO_FREE char *time = report_duration(json_number(result, "ms", 0));
	AUTO_FREE char *aside = xformat("  %s, %s", json_text(result, "file"), time);

	paint(summary, styles[outcome], label, out);
	paint(summary, outcome == OUTCOME_FAILED ? BOLD : NULL, name, out);
	paint(summary, DIM, aside, out);
	buf_add_char(out, '\n');
}

static const char *style_of(const cJSON *line)
{
	if (json_is(line, "role", "finding"))
		return RED;
	if (json_is(line, "role", "notice"))
		return YELLOW;
	return json_is(line, "role", "aside") ? DIM : NULL;
}

/* GitHub Actions obeys a line that starts with "::", however far it is indented. */
static const char *indent_for(const char *text)
{
	AUTO_FREE char *collapsed = text_collapse(text);

	return text_starts(collapsed, "::") ? "    > " : "      ";
}

void summary_result(struct summary *summary, const cJSON *result, struct buf *out)
{
	AUTO_JSON cJSON *lines = details_list(result);

	add_heading(summary, result, out);
	JSON_EACH (line, lines) {
		buf_add_text(out, indent_for(json_text(line, "text")));
		paint(summary, style_of(line), json_text(line, "text"), out);
		buf_add_char(out, '\n');
	}
	if (result_outcome(result) == OUTCOME_FAILED &&
	    summary->failed_count++ < MAX_FAILURES_REPEATED)
		add_heading(summary, result, &summary->failed);
}

static void add_failures_again(const struct summary *summary, struct buf *out)
{
	buf_format(out, "\n%s", buf_text(&summary->failed));
	if (summary->failed_count > MAX_FAILURES_REPEATED)
		buf_format(out, "      and %d more\n",
			   summary->failed_count - MAX_FAILURES_REPEATED);
}

static void add_pointer(const struct summary *summary, const char *label, const char *text,
			struct buf *out)
{
	paint(summary, DIM, label, out);
	paint(summary, NULL, text, out);
	buf_add_char(out, '\n');
}

static void add_coverage(const struct summary *summary, const struct report *report,
			 struct buf *out)
{
	AUTO_FREE char *share = lcov_summary(&report->lcov);
	AUTO_FREE char *text = xformat("%s (%s/" LCOV_FILE ")", share, report->folder);

	add_pointer(summary, "Code coverage: ", text, out);
}

void summary_end(const struct summary *summary, const struct report *report, bool written,
		 struct buf *out)
{
	AUTO_FREE char *tally = report_tally(report);
	AUTO_FREE char *time = report_duration((double)report->ms);
	int problems = cJSON_GetArraySize(report->problems);

	if (summary->failed_count && report_total(report) >= REPEAT_FAILURES_FROM)
		add_failures_again(summary, out);
	buf_add_text(out, report_total(report) ? "\n" : "");
	JSON_EACH (problem, report->problems) {
		paint(summary, "1;31", "ERROR ", out);
		paint(summary, NULL, problem->valuestring, out);
		buf_add_char(out, '\n');
	}
	paint(summary, report->exit ? "1;31" : "1;32", tally, out);
	if (problems)
		buf_format(out, ", %d error%s", problems, problems == 1 ? "" : "s");
	buf_format(out, " in %s\n", time);
	if (!written || !report_total(report))
		return;
	AUTO_FREE char *page = xformat("%s/report.html", report->folder);
	AUTO_FREE char *folder = shell_quote(report->folder);
	AUTO_FREE char *confirm = xformat("aite confirm %s", folder);
	AUTO_FREE char *accept = xformat("aite accept %s", folder);
	add_pointer(summary, "Report: ", page, out);
	if (report->lcov.is_measured)
		add_coverage(summary, report, out);
	if (report->counts[OUTCOME_FAILED])
		add_pointer(summary, "App or script? ", confirm, out);
	if (report->repairs)
		add_pointer(summary, "Keep the repairs? ", accept, out);
}

void summary_release(struct summary *summary)
{
	buf_release(&summary->failed);
}
