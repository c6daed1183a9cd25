/* One test, command by command, beside its last green run. */
#include "triage/report/html.h"
#include "triage/report/html_parts.h"
#include "triage/verdict/trace.h"

enum {
	MOST_LISTED = 25
};

/* One run's half of a row. */
struct lane {
	const cJSON *trace;
	struct spot spot;
	const char *title;
	const cJSON *drawn; /* the page in the picture above */
};

static bool is_at(const cJSON *entry, struct spot spot)
{
	struct spot own = spot_of_entry(entry);

	return own.step == spot.step && (own.position == spot.position || spot.step == 0);
}

static bool went_wrong(const cJSON *request)
{
	return json_int(request, "status", 0) >= 400 || json_get(request, "error");
}

static void write_request(FILE *out, const cJSON *trace, const cJSON *request)
{
	AUTO_FREE char *url = trace_text(trace, json_text(request, "url"));
	AUTO_FREE char *shortened = text_shorten(url, 160);
	AUTO_FREE char *status = xformat("%d", json_int(request, "status", 0));

	markup(out, "<li><code>%s %s</code><span class=\"%s\">%s%s</span></li>",
	       json_text(request, "method"), shortened, went_wrong(request) ? "bad" : "",
	       json_get(request, "error")    ? json_text(request, "error")
	       : json_get(request, "status") ? status
					     : "no answer",
	       json_bool(request, "mocked") ? ", mocked" : "");
}

/* Calls and failures are listed. Scripts, styles and pictures that arrived are only counted. */
static void write_requests(FILE *out, const struct lane *lane)
{
	int listed = 0;
	int others = 0;

	fputs("<ul class=\"requests\">", out);
	JSON_EACH (request, json_get(json_get(lane->trace, "evidence"), "requests")) {
		bool tells = went_wrong(request) ||
			     text_has_word("document xhr fetch", json_text(request, "kind"));

		if (!is_at(request, lane->spot))
			continue;
		if (tells && listed++ < MOST_LISTED)
			write_request(out, lane->trace, request);
		else
			others++;
	}
	if (others)
		markup(out, "<li class=\"quiet\">%d other request%s</li>", others,
		       others == 1 ? "" : "s");
	fputs("</ul>", out);
}

static void write_messages(FILE *out, const struct lane *lane, const char *list, const char *kind)
{
	int listed = 0;

	JSON_EACH (message, json_get(json_get(lane->trace, "evidence"), list)) {
		if (is_at(message, lane->spot) && listed++ < MOST_LISTED)
			markup(out, "<p class=\"logged\">%s: <code class=\"bad\">%s</code></p>",
			       kind, json_text(message, "text"));
	}
}

static void write_doings(FILE *out, const struct lane *lane, bool is_captioned)
{
	const cJSON *command = spot_command(lane->trace, lane->spot);
	AUTO_FREE char *time = report_duration(json_number(command, "ms", 0));

	if (command)
		markup(out, "<p class=\"quiet\">%s took %s</p>", is_captioned ? "It" : lane->title,
		       time);
	JSON_EACH (wait, json_get(command, "waited"))
		markup(out, "<p>Waited %d ms for %s</p>", json_int(wait, "ms", 0),
		       json_text(wait, "for"));
	if (json_string(command, "note"))
		markup(out, "<p>%s</p>", json_text(command, "note"));
	write_requests(out, lane);
	write_messages(out, lane, "errors", "Uncaught");
	write_messages(out, lane, "console", "Console");
}

static void write_lane(const struct page *page, struct lane *lane, const struct lane *beside)
{
	struct moment_view view = moment_view_at(lane->trace, lane->spot, lane->title);
	struct moment_view other = moment_view_at(beside->trace, beside->spot, beside->title);

	view.is_green = !json_get(lane->trace, "failure");
	fputs("<div>", page->out);
	bool is_drawn = view.page && (other.page || !view.is_green || !beside->trace) &&
			(view.page != lane->drawn || view.box || view.shot);
	if (is_drawn)
		html_moment(page, &view, &other);
	lane->drawn = view.page;
	write_doings(page->out, lane, is_drawn);
	fputs("</div>", page->out);
}

static void write_row(const struct page *page, struct lane *now, struct lane *was)
{
	const cJSON *command = spot_command(now->trace, now->spot);
	bool failed = status_is(command, STATUS_FAILED);

	markup(page->out,
	       "<li class=\"%s\"%s><h3><span class=\"number\">%d</span> <code>%s</code></h3>",
	       failed ? "failed" : "ran", failed ? " id=failure" : "",
	       json_int(command ? command : now->trace, "line", 0),
	       command ? json_text(command, "source") : "start");
	fputs("<div class=\"columns\">", page->out);
	was->spot = spot_in_green(was->trace, now->trace, now->spot);
	if (was->trace)
		write_lane(page, was, now);
	write_lane(page, now, was);
	fputs("</div>", page->out);
	if (failed) {
		AUTO_FREE char *sentence = failure_sentence(json_get(now->trace, "failure"));

		markup(page->out, "<p class=\"note failed\">%s</p>", sentence);
		html_failing_moment(page, now->trace);
	}
	if (failed && !was->trace)
		html_picture(page, NULL, failure_picture(json_get(now->trace, "failure")),
			     "The page as it failed.");
	fputs("</li>\n", page->out);
}

static void write_rows(const struct page *page, const cJSON *result)
{
	struct lane now = {.trace = result, .title = "This run"};
	struct lane was = {.trace = json_get(result, "green"), .title = "The last green run"};

	fputs("<ol class=\"timeline\">", page->out);
	write_row(page, &now, &was);
	JSON_EACH (step, json_get(result, "steps")) {
		now.spot = (struct spot){now.spot.step + 1, 0};
		if (!status_is(step, STATUS_SKIPPED))
			markup(page->out, "<li class=\"step\"><h2>%s</h2></li>",
			       json_text(step, "name"));
		JSON_EACH (command, json_get(step, "commands")) {
			now.spot.position++;
			if (!status_is(command, STATUS_SKIPPED))
				write_row(page, &now, &was);
		}
	}
	fputs("</ol>", page->out);
}

int html_write_timeline(FILE *out, const struct report *report, const cJSON *result,
			struct error *err)
{
	const struct page page = {out, report, false};

	AUTO_FREE char *nonce = text_random(20);

	if (html_begin(out, json_text(result, "name"), nonce, err) < 0)
		return -1;
	markup(out,
	       "<header><p class=\"brand\"><b>aite</b> timeline</p><h1>%s</h1>"
	       "<p class=\"quiet\">Each picture is the page as its command met it, with the target "
	       "in blue.",
	       json_text(result, "name"));
	if (json_get(result, "failure"))
		fputs(" <a href=\"#failure\">Go to the failure</a>", out);
	fputs("</p></header><main>", out);
	write_rows(&page, result);
	fputs("</main></body></html>\n", out);
	return 0;
}
