/* One test: a row that opens on what there is to say about it. */
#include "triage/report/difference.h"
#include "triage/report/history.h"
#include "triage/report/html.h"
#include "triage/report/html_parts.h"
#include "triage/verdict/verdict.h"

static void write_history(FILE *out, const cJSON *result)
{
	AUTO_FREE char *sentence = history_sentence(result);
	int passed = 0;

	if (!sentence)
		return;
	markup(out, "<span class=\"history\" role=\"img\" title=\"%s\" aria-label=\"%s\">",
	       sentence, sentence);
	JSON_EACH (item, json_get(result, "recent")) {
		const char *status = cJSON_GetStringValue(item);
		bool is_green = text_has_word("passed flaky", status);

		passed += is_green;
		if (!history_is_clean(result))
			markup(out, "<i class=\"%s\"></i>", is_green ? status : "failed");
	}
	markup(out, "<span>%d/%d</span></span>", passed,
	       cJSON_GetArraySize(json_get(result, "recent")));
}

static void write_row(FILE *out, const cJSON *result, const cJSON *verdict)
{
	AUTO_FREE char *time = report_duration(json_number(result, "ms", 0));
	int attempts = json_int(result, "attempts", 1);
	int repairs = json_int(result, "repairs", 0);

	markup(out, "<summary><span class=\"title\"><b>%s</b> <span class=\"quiet\">%s",
	       json_text(result, "name"), json_text(result, "file"));
	JSON_EACH (label, json_get(result, "covers"))
		markup(out, " · %s", cJSON_GetStringValue(label));
	JSON_EACH (label, json_get(result, "tags"))
		markup(out, " · %s", cJSON_GetStringValue(label));
	fputs("</span></span><span class=\"facts\">", out);
	if (attempts > 1)
		markup(out, "<span class=\"badge flaky\">%d attempts</span>", attempts);
	if (repairs > 0)
		markup(out, "<span class=\"badge script\">%d repair%s</span>", repairs,
		       repairs == 1 ? "" : "s");
	if (verdict || result_outcome(result) == OUTCOME_FAILED)
		html_verdict_badge(out, result, verdict);
	write_history(out, result);
	markup(out, "<span class=\"time\">%s</span></span></summary>", time);
}

static void write_repair(FILE *out, const cJSON *result, const cJSON *command)
{
	const cJSON *repair = json_get(command, "repair");
	AUTO_FREE char *place = failure_place(result, command);

	markup(out,
	       "<div class=\"repair\"><p><b>Repaired (%s)</b> <span class=\"quiet\">%s</span> "
	       "<code>%s</code></p><div><h5>Was</h5><p class=\"removed\">",
	       json_text(repair, "kind"), place, json_text(command, "source"));
	difference_write(out, json_text(repair, "from"), json_text(repair, "to"));
	fputs("</p></div><div><h5>Now</h5><p class=\"added\">", out);
	difference_write(out, json_text(repair, "to"), json_text(repair, "from"));
	fputs("</p></div></div>", out);
}

static void write_remarks(FILE *out, const cJSON *result)
{
	int attempt = 0;

	if (json_string(result, "skip"))
		markup(out, "<p class=\"note\">Skipped: %s</p>", json_text(result, "skip"));
	JSON_EACH (failure, json_get(result, "earlier")) {
		AUTO_FREE char *sentence = failure_sentence(failure);

		markup(out, "<p class=\"note\">Attempt %d failed in step %d: %s</p>", ++attempt,
		       json_int(failure, "step", 0), sentence);
	}
	JSON_EACH (mock, json_get(result, "mocks"))
		markup(out, "<p class=\"note\">Line %d mocked %d request%s: <code>%s</code></p>",
		       json_int(mock, "line", 0), json_int(mock, "answered", 0),
		       json_int(mock, "answered", 0) == 1 ? "" : "s", json_text(mock, "source"));
	JSON_EACH (note, json_get(result, "notes"))
		markup(out, "<p class=\"note\">%s</p>", cJSON_GetStringValue(note));
	JSON_EACH (step, json_get(result, "steps")) {
		JSON_EACH (command, json_get(step, "commands")) {
			if (json_get(command, "repair"))
				write_repair(out, result, command);
			else if (json_string(command, "note"))
				markup(out, "<p class=\"note\">Line %d: %s</p>",
				       json_int(command, "line", 0), json_text(command, "note"));
		}
	}
}

static void write_whole_script(const struct page *page, const cJSON *result)
{
	FILE *out = page->out;

	fputs("<div class=\"columns\"><div class=\"listing\"><ol>", out);
	JSON_EACH (step, json_get(result, "steps"))
		html_step_lines(out, step);
	fputs("</ol></div><div class=\"gallery\">", out);
	JSON_EACH (step, json_get(result, "steps"))
		html_picture(page, NULL, json_string(step, "shot"), json_text(step, "name"));
	JSON_EACH (shot, json_get(result, "shots"))
		html_picture(page, NULL, json_string(shot, "path"), json_text(shot, "name"));
	if (!json_get(result, "failure"))
		html_picture(page, NULL, json_string(result, "shot"), "The last page.");
	fputs("</div></div>", out);
}

static void write_timeline_link(FILE *out, const cJSON *result)
{
	AUTO_FREE char *name = html_timeline_name(result);

	if (name)
		markup(out,
		       "<p><a href=\"%u\">Timeline</a> <span class=\"quiet\">of each command, with "
		       "its "
		       "picture, requests and waits</span></p>",
		       name);
}

static void write_body(const struct page *page, const cJSON *result, const cJSON *verdict,
		       bool open)
{
	const cJSON *failure = result_failure(result);
	enum outcome outcome = result_outcome(result);
	bool is_folded = outcome != OUTCOME_PASSED;
	bool went_wrong = outcome == OUTCOME_FAILED || outcome == OUTCOME_FLAKY;
	FILE *out = page->out;

	if (went_wrong)
		html_failure(page, result, verdict);
	/* Sketches are large, so the rest of a long list has them in its timelines alone. */
	if (open)
		html_failing_moment(page, result);
	write_timeline_link(out, result);
	write_remarks(out, result);
	if (went_wrong) {
		fputs("<div class=\"columns\">", out);
		html_failed_lines(out, result, failure);
		html_changes(out, result);
		fputs("</div>", out);
	}
	if (json_first(json_get(result, "steps")) && outcome != OUTCOME_SKIPPED) {
		fputs(is_folded ? "<details><summary>All steps</summary>" : "", out);
		write_whole_script(page, result);
		fputs(is_folded ? "</details>" : "", out);
	}
	if (json_string(result, "repeat") && outcome != OUTCOME_SKIPPED)
		html_command(out, "Repeat", json_text(result, "repeat"));
}

void html_test(const struct page *page, const cJSON *result, bool open)
{
	AUTO_FREE char *key = result_key(result);
	AUTO_JSON cJSON *stored =
		result_failure(result) ? verdict_stored(page->report->folder, result) : NULL;
	const cJSON *verdict = stored ? stored : json_get(result, "verdict");

	markup(page->out, "<article class=\"test %s\" id=\"t-%s\" aria-label=\"%s\"><details%s>",
	       outcome_word(result_outcome(result)), key, json_text(result, "name"),
	       open ? " open" : "");
	write_row(page->out, result, verdict);
	fputs("<div class=\"body\">", page->out);
	write_body(page, result, verdict, open);
	fputs("</div></details></article>\n", page->out);
}
