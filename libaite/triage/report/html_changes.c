/* What changed since the test's last green run. */
#include "triage/report/difference.h"
#include "triage/report/html_parts.h"

static void write_line(FILE *out, bool is_added, const char *line, const char *counterpart)
{
	fputs(is_added ? "<li class=\"added\"><b>now</b><span>"
		       : "<li class=\"removed\"><b>was</b><span>",
	      out);
	if (counterpart)
		difference_write(out, line, counterpart);
	else
		markup(out, "%s", line);
	fputs("</span></li>", out);
}

static void write_pair(FILE *out, const char *heading, const cJSON *pair)
{
	if (!pair)
		return;
	markup(out, "<h5>%s</h5><ul class=\"diff\">", heading);
	write_line(out, false, json_text(pair, "was"), json_text(pair, "now"));
	write_line(out, true, json_text(pair, "now"), json_text(pair, "was"));
	fputs("</ul>", out);
}

/* With as many lines gone as come, each is most likely the other's new wording. */
static void write_lines(FILE *out, bool is_added, const cJSON *lines, const cJSON *others)
{
	const cJSON *other =
		cJSON_GetArraySize(lines) == cJSON_GetArraySize(others) ? json_first(others) : NULL;

	JSON_EACH (line, lines) {
		if (cJSON_IsString(line))
			write_line(out, is_added, line->valuestring, cJSON_GetStringValue(other));
		other = other ? other->next : NULL;
	}
}

static void write_page(FILE *out, const cJSON *page)
{
	const cJSON *removed = json_get(page, "removed");
	const cJSON *added = json_get(page, "added");

	write_pair(out, "Address", json_get(page, "url"));
	write_pair(out, "Title", json_get(page, "title"));
	if (!removed && !added)
		return;
	fputs("<h5>Page text</h5><ul class=\"diff\">", out);
	write_lines(out, false, removed, added);
	write_lines(out, true, added, removed);
	fputs("</ul>", out);
	if (json_int(page, "more", 0))
		markup(out, "<p class=\"quiet\">and %d more lines</p>", json_int(page, "more", 0));
}

static void write_requests(FILE *out, const cJSON *requests, bool has_green)
{
	if (!json_first(requests))
		return;
	fputs("<h5>Requests</h5><ul class=\"requests\">", out);
	JSON_EACH (request, requests) {
		const char *was = json_string(request, "was");
		const char *now = json_string(request, "now");
		bool is_bad = text_has_word("fault lost silence", json_text(request, "weight"));

		markup(out, "<li><code>%s %s</code><span>", json_text(request, "method"),
		       json_text(request, "url"));
		if (has_green)
			markup(out, "%s → ", was ? was : "not sent");
		markup(out, "<b class=\"%s\">%s</b></span></li>", is_bad ? "bad" : "",
		       now ? now : "not sent");
	}
	fputs("</ul>", out);
}

static void write_messages(FILE *out, const char *heading, const cJSON *messages)
{
	if (!json_first(messages))
		return;
	markup(out, "<h5>%s</h5><ul class=\"plain\">", heading);
	JSON_EACH (message, messages)
		markup(out, "<li><code class=\"bad\">%s</code></li>", json_text(message, "text"));
	fputs("</ul>", out);
}

static void write_since(FILE *out, const cJSON *result, const cJSON *changes)
{
	const cJSON *since = json_get(changes, "since");
	int number = json_int(changes, "step", 0);
	const cJSON *step = result_step(result, number);
	AUTO_FREE char *commit = xformat("%.10s", json_text(since, "commit"));

	fputs("<p>It last passed ", out);
	if (json_string(since, "started"))
		html_time(out, json_text(since, "started"));
	else
		markup(out, "in run %s", json_text(since, "run"));
	if (*commit)
		markup(out, ", at <code>%s</code>", commit);
	if (step)
		markup(out, ". The first difference is in step %d, <q>%s</q>.</p>", number,
		       json_text(step, "name"));
	else
		fputs(". The first difference is on the start page.</p>", out);
}

void html_changes(FILE *out, const cJSON *result)
{
	const cJSON *changes = json_get(result, "changes");
	bool has_green = json_get(changes, "since");

	if (!changes)
		return;
	fputs("<div class=\"changes\"><h4>Since the last green run</h4>", out);
	if (has_green)
		write_since(out, result, changes);
	else
		fputs("<p class=\"quiet\">There is none here to compare with.</p>", out);
	write_requests(out, json_get(changes, "requests"), has_green);
	write_messages(out, "Uncaught exceptions", json_get(changes, "errors"));
	write_messages(out, "Console errors", json_get(changes, "console"));
	write_page(out, json_get(changes, "page"));
	if (has_green && !json_first(json_get(changes, "requests")) &&
	    !json_first(json_get(changes, "errors")) && !json_first(json_get(changes, "console")))
		fputs("<p class=\"quiet\">No request changed, and there is no new error.</p>", out);
	fputs("</div>", out);
}
