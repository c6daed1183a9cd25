/* What went wrong: the step, wanted and found, the script's lines and the picture. */
#include <ctype.h>

#include "core/stream/status.h"
#include "triage/report/difference.h"
#include "triage/report/html_parts.h"

enum {
	MAX_VALUE_BYTES = 2000,
	MAX_NEAR_MISSES = 8,
};

static void write_value(FILE *out, const char *kind, const char *text, const char *other)
{
	AUTO_FREE char *shown = text_shorten(text, MAX_VALUE_BYTES);

	markup(out, "<dt>%s</dt><dd class=\"%s\">", kind, kind);
	if (!*shown || text_equals(shown, "nothing"))
		fputs("<i>nothing</i>", out);
	else if (other && *other)
		difference_write(out, shown, other);
	else
		markup(out, "%s", shown);
	fputs("</dd>", out);
}

static void write_finding(FILE *out, const cJSON *failure)
{
	const char *wanted = json_string(failure, "expected");
	const char *found = json_string(failure, "found");
	const char *message = failure_remark(failure);
	bool are_alike = reason_is(failure, REASON_MISMATCH | REASON_DRIFTED);
	AUTO_FREE char *sentence = text_shorten(message ? message : "", MAX_VALUE_BYTES);

	if (wanted && found) {
		fputs("<dl class=\"values\">", out);
		write_value(out, "wanted", wanted, are_alike ? found : NULL);
		write_value(out, "found", found, are_alike ? wanted : NULL);
		fputs("</dl>", out);
	}
	/* A proposal has a paragraph of its own. */
	if (*sentence && !json_get(failure, "proposal"))
		markup(out, "<p class=\"message\">%s</p>", sentence);
}

static void write_candidate(FILE *out, const cJSON *candidate, bool is_match)
{
	markup(out, "<li><code>%s</code>", json_text(candidate, "description"));
	if (is_match && json_string(candidate, "target"))
		markup(out, ": write <code>%s</code>", json_text(candidate, "target"));
	fputs("</li>", out);
}

static void write_proposal(FILE *out, const cJSON *proposal, bool is_hidden)
{
	fputs("<h5><i class=\"key proposal\"></i>Not repaired</h5>", out);
	if (is_hidden)
		markup(out,
		       "<p>The target is in the page, but hidden. <code>%s</code> was not used in "
		       "its place.</p>",
		       json_text(proposal, "to"));
	else
		markup(out, "<p><code>%s</code> may be the target, but %s.</p>",
		       json_text(proposal, "to"), json_text(proposal, "refused"));
}

static void write_candidates(FILE *out, const cJSON *failure)
{
	const cJSON *proposal = json_get(failure, "proposal");
	const cJSON *near = json_get(failure, "near");
	int count = 0;

	if (proposal)
		write_proposal(out, proposal, json_bool(failure, "hidden"));
	/* A mismatch has already quoted its only near miss. */
	if (!json_first(near) || (reason_is(failure, REASON_MISMATCH) && !near->child->next))
		return;
	markup(out, "<h5><i class=\"key near\"></i>%s</h5><ul class=\"plain\">",
	       reason_is(failure, REASON_AMBIGUOUS) ? "Matches" : "Near misses");
	JSON_EACH (miss, near) {
		if (count++ < MAX_NEAR_MISSES)
			write_candidate(out, miss, reason_is(failure, REASON_AMBIGUOUS));
	}
	if (count > MAX_NEAR_MISSES)
		markup(out, "<li>and %d more</li>", count - MAX_NEAR_MISSES);
	fputs("</ul>", out);
}

static void write_violations(FILE *out, const cJSON *violations)
{
	if (!json_first(violations))
		return;
	fputs("<h5>Violations</h5><ul class=\"plain\">", out);
	JSON_EACH (violation, violations)
		markup(out, "<li><b>%s</b> on <code>%s</code>: %s</li>",
		       json_text(violation, "rule"), json_text(violation, "element"),
		       json_text(violation, "help"));
	fputs("</ul>", out);
}

static void write_compared(const struct page *page, const cJSON *pictures)
{
	if (!json_first(pictures))
		return;
	fputs("<div class=\"compared\">", page->out);
	JSON_EACH (picture, pictures) {
		AUTO_FREE char *caption = xformat("%s.", json_text(picture, "name"));

		*caption = (char)toupper((unsigned char)*caption);
		html_picture(page, NULL, json_string(picture, "path"), caption);
	}
	fputs("</div>", page->out);
}

/* The step before is shown too: a check's cause is usually there. */
void html_failed_lines(FILE *out, const cJSON *result, const cJSON *failure)
{
	int number = json_int(failure, "step", 0);
	const cJSON *before = result_step(result, number - 1);
	const cJSON *step = result_step(result, number);
	AUTO_FREE char *place = failure_place(result, failure);

	markup(out, "<div class=\"listing\"><p>%s", place);
	JSON_EACH (caller, json_get(failure, "via"))
		markup(out, ", run from %s:%d", json_text(caller, "file"),
		       json_int(caller, "line", 0));
	fputs("</p><ol>", out);
	if (step && failure == json_get(result, "failure") && !json_is(failure, "verb", "start")) {
		if (before)
			html_step_lines(out, before);
		html_step_lines(out, step);
	} else if (json_string(failure, "source")) {
		markup(out,
		       "<li class=\"failed\"><span class=\"number\">%d</span><code>%s</code></li>",
		       json_int(failure, "line", 0), json_text(failure, "source"));
	}
	fputs("</ol></div>", out);
}

void html_failure(const struct page *page, const cJSON *result, const cJSON *verdict)
{
	const cJSON *failure = result_failure(result);
	FILE *out = page->out;
	int number = json_int(failure, "step", 0);
	const cJSON *step = result_step(result, number);
	const char *full = failure_picture(failure);

	fputs("<div class=\"columns\"><div>", out);
	if (step)
		markup(out, "<h4>Step %d of %d</h4><p class=\"intent\">%s</p>", number,
		       cJSON_GetArraySize(json_get(result, "steps")), json_text(step, "name"));
	write_finding(out, failure);
	write_candidates(out, failure);
	write_violations(out, json_get(failure, "violations"));
	html_verdict(page, result, verdict);
	fputs("</div><div>", out);
	html_picture(page, json_string(failure, "crop"), full,
		     json_get(failure, "crop") ? "Where it failed." : "The page as it failed.");
	html_snapshot_link(page, json_get(failure, "course") ? json_get(failure, "course") : result,
			   "failure", "Inspect the page as it was");
	fputs("</div></div>", out);
	write_compared(page, json_get(failure, "compared"));
}
