/* One test, command by command, beside its last green run. */
#include "triage/report/html.h"
#include "triage/report/html_parts.h"
#include "triage/verdict/green.h"
#include "triage/verdict/trace.h"

enum {
	MOST_LISTED = 25
};

/* One run's half of a row. */
struct lane {
	const cJSON *trace;
	struct spot spot;
	const char *title;
	const char *anchor; /* of its failure */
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

/* How many later entries of the list are for the same address, in the same command. */
static int count_later_twins(const cJSON *entry)
{
	int count = 0;

	for (const cJSON *later = entry->next; later; later = later->next)
		count += is_at(later, spot_of_entry(entry)) &&
			 json_same_field(later, entry, "url") &&
			 json_same_field(later, entry, "method");
	return count;
}

/* Only the latest bodies are kept, so twins are paired from the end. */
static const cJSON *bodies_of(const cJSON *trace, const cJSON *request)
{
	int later = count_later_twins(request);

	JSON_EACH (bodies, json_get(trace, "bodies")) {
		if (is_at(bodies, spot_of_entry(request)) &&
		    json_same_field(bodies, request, "url") &&
		    json_same_field(bodies, request, "method") &&
		    count_later_twins(bodies) == later)
			return bodies;
	}
	return NULL;
}

static void write_body(FILE *out, const char *title, const char *body, bool open)
{
	if (*body)
		markup(out,
		       "<li class=\"bodies\"><details%s><summary>%s</summary><pre>%s</pre>"
		       "</details></li>",
		       open ? " open" : "", title, body);
}

static void write_bodies(FILE *out, const cJSON *trace, const cJSON *request)
{
	const cJSON *bodies = bodies_of(trace, request);

	write_body(out, "Sent", json_text(bodies, "sent"), went_wrong(request));
	write_body(out, "Answer", json_text(bodies, "answer"), went_wrong(request));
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
		if (!tells || listed++ >= MOST_LISTED) {
			others++;
			continue;
		}
		write_request(out, lane->trace, request);
		write_bodies(out, lane->trace, request);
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
	JSON_EACH (wait, json_get(command, "waited")) {
		markup(out, "<p>Waited %d ms for %s", json_int(wait, "ms", 0),
		       json_text(wait, "for"));
		if (json_get(wait, "skipped"))
			markup(out, ", and skipped %d ms", json_int(wait, "skipped", 0));
		markup(out, "</p>");
	}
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

static void write_snapshot_links(const struct page *page, const struct lane *lane)
{
	const cJSON *command = spot_command(lane->trace, lane->spot);
	AUTO_FREE char *before = xformat("before-%d-%d", lane->spot.step, lane->spot.position);
	AUTO_FREE char *after = xformat("after-%d-%d", lane->spot.step, lane->spot.position);

	fputs("<div class=\"snapshots\">", page->out);
	html_snapshot_link(page, lane->trace, before, "Inspect before");
	html_snapshot_link(page, lane->trace, after, "Inspect after");
	if (status_is(command, STATUS_FAILED))
		html_snapshot_link(page, lane->trace, "failure", "Inspect the page as it failed");
	fputs("</div>", page->out);
}

/* Green has no such moment when the failing line has been edited since. */
static void write_failure(const struct page *page, const cJSON *trace)
{
	const cJSON *failure = json_get(trace, "failure");
	AUTO_FREE char *sentence = failure_sentence(failure);

	markup(page->out, "<p class=\"note failed\">%s</p>", sentence);
	if (!html_failing_moment(page, trace))
		html_picture(page, NULL, failure_picture(failure), "The page as it failed.");
}

static void write_row(const struct page *page, struct lane *now, struct lane *was)
{
	const cJSON *command = spot_command(now->trace, now->spot);
	bool failed = status_is(command, STATUS_FAILED);

	markup(page->out, "<li class=\"%s\"", failed ? "failed" : "ran");
	if (failed)
		markup(page->out, " id=\"%s\"", now->anchor);
	markup(page->out, "><h3><span class=\"number\">%d</span> <code>%s</code></h3>",
	       json_int(command ? command : now->trace, "line", 0),
	       command ? json_text(command, "source") : "start");
	fputs("<div class=\"columns\">", page->out);
	was->spot = spot_in_green(was->trace, now->trace, now->spot);
	if (was->trace)
		write_lane(page, was, now);
	write_lane(page, now, was);
	fputs("</div>", page->out);
	if (failed)
		write_failure(page, now->trace);
	write_snapshot_links(page, now);
	fputs("</li>\n", page->out);
}

static void write_rows(const struct page *page, struct lane now)
{
	struct lane was = {.trace = json_get(now.trace, "green"), .title = "The last green run"};

	fputs("<ol class=\"timeline\">", page->out);
	write_row(page, &now, &was);
	JSON_EACH (step, json_get(now.trace, "steps")) {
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

/* A flaky test's failed attempt is shown beside the one that passed. */
static void write_attempt(const struct page *page, const cJSON *result, const cJSON *failure,
			  int number)
{
	AUTO_JSON cJSON *bare = json_copy(failure);
	AUTO_JSON cJSON *trace = cJSON_DetachItemFromObjectCaseSensitive(bare, "course");
	AUTO_FREE char *title = xformat("Failed attempt %d", number);
	AUTO_FREE char *anchor = xformat("failure-%d", number);

	json_set(trace, "failure", json_steal(&bare));
	json_set(trace, "green",
		 result_is_green(result) ? green_of(result) : json_copy(json_get(result, "green")));
	markup(page->out, "<h2 class=\"attempt\">%s</h2>", title);
	write_rows(page, (struct lane){.trace = trace, .title = title, .anchor = anchor});
}

static void write_header(FILE *out, const cJSON *result)
{
	AUTO_FREE char *key = result_key(result);
	int number = 0;

	markup(out,
	       "<header><p class=\"brand\"><b>aite</b> timeline · "
	       "<a href=\"report.html#t-%u\">Back to the report</a></p><h1>%s</h1>"
	       "<p class=\"quiet\">Each picture is the page as its command met it, with the target "
	       "in blue.",
	       key, json_text(result, "name"));
	if (json_get(result, "failure"))
		fputs(" <a href=\"#failure\">Go to the failure</a>", out);
	JSON_EACH (failure, json_get(result, "earlier")) {
		number++;
		if (json_get(failure, "course"))
			markup(out, " · <a href=\"#failure-%d\">Failed attempt %d</a>", number,
			       number);
	}
	fputs("</p></header>", out);
}

int html_write_timeline(FILE *out, const struct report *report, const cJSON *result,
			struct error *err)
{
	const struct page page = {out, report, false};
	AUTO_FREE char *nonce = text_random(20);
	int number = 0;

	if (html_begin(out, json_text(result, "name"), nonce, err) < 0)
		return -1;
	write_header(out, result);
	fputs("<main>", out);
	write_rows(&page, (struct lane){.trace = result, .title = "This run", .anchor = "failure"});
	JSON_EACH (failure, json_get(result, "earlier")) {
		number++;
		if (json_get(failure, "course"))
			write_attempt(&page, result, failure, number);
	}
	fputs("</main></body></html>\n", out);
	return 0;
}
