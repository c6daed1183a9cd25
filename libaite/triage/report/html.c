#include "triage/report/html.h"

#include "core/base/file.h"
#include "triage/report/groups.h"
#include "triage/report/html_parts.h"

enum {
	/* So that a run with hundreds of failures still opens at once. */
	OPEN_IN_GROUP = 3,
	OPEN_IN_SECTION = 20,
};

static const char *const section_titles[OUTCOME_COUNT] = {
	"Failed", "Passed on a retry", "Passed after a repair", "Skipped", "Passed"};

static char *headline(const struct report *report)
{
	int failed = report->counts[OUTCOME_FAILED];
	int ran = report_total(report) - report->counts[OUTCOME_SKIPPED];

	if (ran == 0)
		return xstrdup("No test ran");
	if (failed)
		return ran == 1 ? xstrdup("The test failed")
				: xformat("%d of %d tests failed", failed, ran);
	if (report->exit)
		return xstrdup("The run is incomplete");
	return ran == 1 ? xstrdup("The test passed") : xformat("%d tests passed", ran);
}

static void write_about(FILE *out, const struct report *report)
{
	const cJSON *about = report->about;
	int runs = cJSON_GetArraySize(json_get(about, "runs"));
	const char *shard = json_string(json_first(json_get(about, "runs")), "shard");
	AUTO_FREE char *time = report_duration((double)report->ms);
	AUTO_FREE char *commit = xformat("%.10s", json_text(about, "commit"));

	fputs("<ul class=\"about\">", out);
	if (json_string(about, "started")) {
		fputs("<li>", out);
		html_time(out, json_text(about, "started"));
		fputs("</li>", out);
	}
	markup(out, "<li>%s</li>", time);
	if (json_string(about, "base_url"))
		markup(out, "<li>%s</li>", json_text(about, "base_url"));
	if (*commit)
		markup(out, "<li>commit <code>%s</code></li>", commit);
	if (runs > 1)
		markup(out, "<li>%d %s merged</li>", runs, shard ? "shards" : "runs");
	else if (shard)
		markup(out, "<li>shard %s</li>", shard);
	fputs("</ul>", out);
}

static void write_totals(FILE *out, const struct report *report)
{
	fputs("<div class=\"bar\" aria-hidden=\"true\">", out);
	for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
		if (report->counts[outcome])
			markup(out, "<i class=\"%s\" style=\"flex-grow:%d\"></i>",
			       outcome_word(outcome), report->counts[outcome]);
	}
	fputs("</div><nav aria-label=\"Outcomes\">", out);
	for (int outcome = 0; outcome < OUTCOME_COUNT; outcome++) {
		if (report->counts[outcome])
			markup(out, "<a class=\"%s\" href=\"#%s\"><b>%d</b> %s</a>",
			       outcome_word(outcome), outcome_word(outcome),
			       report->counts[outcome], outcome_word(outcome));
	}
	fputs("<input type=\"search\" id=\"filter\" aria-label=\"Filter tests\" "
	      "placeholder=\"Filter tests  /\" hidden></nav>",
	      out);
}

static void write_header(FILE *out, const struct report *report, const char *title)
{
	markup(out, "<header><p class=\"brand\"><b>aite</b> %s</p><h1>%s</h1>",
	       json_text(report->about, "project"), title);
	write_about(out, report);
	write_totals(out, report);
	fputs("</header>\n<main>", out);
	if (!json_first(report->problems))
		return;
	fputs("<div class=\"problems\"><h2>Something is wrong with this run</h2><ul>", out);
	JSON_EACH (problem, report->problems)
		markup(out, "<li>%s</li>", problem->valuestring);
	fputs("</ul></div>\n", out);
}

static void write_entry(const struct page *page, size_t entry, bool open)
{
	AUTO_JSON cJSON *result = report_result(page->report, entry);

	html_test(page, result, open);
}

static void write_failures(const struct page *page)
{
	struct groups groups;
	int opened = 0;

	groups_make(page->report, &groups);
	for (size_t first = 0; first < groups.count; first += groups.failures[first].peers) {
		const struct grouped_failure *group = &groups.failures[first];

		markup(page->out, "<section%s><h2>%s <span>%d %s</span></h2>\n",
		       first ? "" : " id=failed", group->heading, group->peers,
		       group->peers == 1 ? "test" : "tests");
		for (int i = 0; i < group->peers; i++)
			write_entry(page, group[i].entry,
				    i < OPEN_IN_GROUP && opened++ < OPEN_IN_SECTION);
		fputs("</section>\n", page->out);
	}
	groups_release(&groups);
}

static void write_section(const struct page *page, enum outcome outcome)
{
	const struct report *report = page->report;
	int count = report->counts[outcome];
	int opened = 0;

	if (count == 0)
		return;
	markup(page->out, "<section id=\"%s\"><h2>%s <span>%d %s</span></h2>\n",
	       outcome_word(outcome), section_titles[outcome], count,
	       count == 1 ? "test" : "tests");
	for (size_t i = 0; i < report->entry_count; i++) {
		if (report->entries[i].outcome == outcome)
			write_entry(page, i,
				    outcome != OUTCOME_PASSED && opened++ < OPEN_IN_SECTION);
	}
	if (outcome == OUTCOME_REPAIRED) {
		AUTO_FREE char *folder = shell_quote(report->folder);
		AUTO_FREE char *accept = xformat("aite accept %s", folder);

		html_command(page->out, "Review and keep the repairs", accept);
	}
	fputs("</section>\n", page->out);
}

int html_write(FILE *out, const struct report *report, bool buttons, struct error *err)
{
	const struct page page = {out, report, buttons};
	AUTO_FREE char *title = headline(report);
	AUTO_FREE char *nonce = text_random(20);

	if (html_begin(out, title, nonce, err) < 0)
		return -1;
	write_header(out, report, title);
	write_failures(&page);
	for (int outcome = OUTCOME_FLAKY; outcome < OUTCOME_COUNT; outcome++)
		write_section(&page, outcome);
	JSON_EACH (output, json_get(report->about, "served"))
		markup(out,
		       "<details class=\"served\"><summary>What the app printed</summary>"
		       "<pre>%s</pre></details>\n",
		       output->valuestring);
	markup(out,
	       "<p id=\"no-match\" class=\"quiet\" role=\"status\" hidden>No test "
	       "matches.</p></main>\n"
	       "<footer>Run %s · aite %s</footer>\n<script type=\"module\" nonce=\"%s\">\n",
	       path_name(report->folder), AITE_VERSION, nonce);
	if (html_asset(out, "report.js", err) < 0)
		return -1;
	fputs("</script></body></html>\n", out);
	return 0;
}
