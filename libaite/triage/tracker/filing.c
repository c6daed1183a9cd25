#include "triage/tracker/filing.h"

#include "core/base/file.h"
#include "core/results/pictures.h"
#include "core/results/result.h"
#include "triage/tracker/describe.h"
#include "triage/tracker/ledger.h"
#include "triage/tracker/markdown.h"

enum {
	MAX_PICTURE_BYTES = 10 * 1024 * 1024,
	MAX_NEWS_BYTES = 20 * 1000,
};

/* What the results did to a ledger. */
struct change {
	cJSON *ledger;
	bool failed;           /* in a run that the issue had not seen */
	const char *excuse;    /* why a failure was not entered */
	struct buf news;       /* worth a note: a new kind of failure, or a person's word */
	const char *dismissal; /* a verdict that takes back what was filed */
	cJSON *wanting_pictures;
	const cJSON *latest;
};

/* The same command failing the same way. What it found differs from run to run. */
static char *cause_of(const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	AUTO_FREE char *words = xformat(
		"%s\n%s\n%s", json_text(result_step(result, json_int(failure, "step", 1)), "name"),
		json_text(failure, "source"), json_text(failure, "reason"));

	return json_get(result, "affected") ? xstrdup("outage") : ledger_digest(words);
}

/* Timestamps sort as text. Nothing else may get into a mark. */
static char *time_of(const cJSON *result)
{
	const char *started = json_text(result, "started");

	return *started && !started[strspn(started, "0123456789-:.TZ")] ? xstrdup(started)
									: clock_timestamp();
}

static void enter_failure(const struct filing *filing, const cJSON *result, const char *id,
			  struct change *change)
{
	cJSON *tests = json_get(change->ledger, "tests");
	const cJSON *old = json_get(json_get(tests, id), "facts");
	AUTO_FREE char *cause = cause_of(result);
	AUTO_FREE char *run = ledger_digest(json_text(result, "run"));
	AUTO_FREE char *at = time_of(result);
	AUTO_FREE char *details = describe_failure(result, filing->run_url);
	bool goes_on = json_bool(old, "failing");
	bool alike = goes_on && json_is(old, "cause", cause);
	bool seen = alike && json_is(old, "run", run);
	bool was_confirmed = alike && json_bool(old, "confirmed");
	bool confirmed = json_get(result, "verdict");

	if (!alike || !json_get(json_get(tests, id), "picture"))
		json_set(change->wanting_pictures, id, json_copy(result));
	if (seen && (was_confirmed || !confirmed))
		return;
	if ((!alike || (confirmed && !was_confirmed)) && change->news.length < MAX_NEWS_BYTES)
		buf_format(&change->news, "\n\n%s", details);
	cJSON *facts = json_build(
		"{id:%s, failing:true, cause:%s, run:%s, at:%s, since:%s, runs:%d, confirmed:%b}",
		id, cause, run, at, goes_on ? json_text(old, "since") : at,
		(goes_on ? json_int(old, "runs", 0) : 0) + !seen, confirmed || was_confirmed);
	json_set(tests, id,
		 json_build("{facts:%J, details:%s, picture:%s}", facts, details,
			    alike ? json_string(json_get(tests, id), "picture") : NULL));
	change->failed = true;
	change->latest = result;
}

static void dismiss(const cJSON *result, cJSON *facts, struct change *change)
{
	bool is_flaky = json_is(json_get(result, "verdict"), "verdict", "flaky");

	json_set_bool(facts, "failing", false);
	json_set_bool(facts, "confirmed", false);
	json_set_bool(facts, "dismissed", true);
	change->dismissal = is_flaky ? "the test is flaky" : "the script is out of date";
	change->latest = result;
}

static void enter(const struct filing *filing, const cJSON *result, bool is_open,
		  struct change *change)
{
	AUTO_FREE char *id = result_key(result);
	AUTO_FREE char *at = time_of(result);
	cJSON *facts = json_get(json_get(json_get(change->ledger, "tests"), id), "facts");
	const cJSON *verdict = json_get(result, "verdict");
	bool stale = strcmp(at, json_text(facts, "at")) < 0;

	if (status_is(result, STATUS_PASSED) && json_bool(facts, "failing") && !stale &&
	    filing->may_close) {
		json_set_bool(facts, "failing", false);
		json_set_string(facts, "at", at);
		change->latest = change->failed ? change->latest : result;
	}
	if (result_outcome(result) != OUTCOME_FAILED)
		return;
	if (verdict && !json_is(verdict, "verdict", "app") && json_bool(facts, "failing") &&
	    json_bool(facts, "confirmed") && !stale)
		dismiss(result, facts, change);
	else if (verdict && !json_is(verdict, "verdict", "app"))
		change->excuse = "dismissed";
	else if (json_get(result, "held") && !verdict && !is_open)
		change->excuse = "held";
	else if (stale)
		change->excuse = "unchanged";
	else
		enter_failure(filing, result, id, change);
	if (!change->excuse)
		change->excuse = "unchanged";
}

/* A reopened issue speaks only of what fails now: whoever closed it was done with the rest. */
static void forget_old_tests(cJSON *ledger, const cJSON *ticket)
{
	cJSON *current = cJSON_CreateObject();

	JSON_EACH (result, json_get(ticket, "results")) {
		AUTO_FREE char *id = result_key(result);
		const cJSON *test = json_get(json_get(ledger, "tests"), id);

		if (json_bool(json_get(test, "facts"), "failing"))
			json_set(current, id, json_copy(test));
	}
	json_set(ledger, "tests", current);
}

/* A record names the file, so only a PNG from a run's shots folder is ever sent. */
static char *picture_of(const struct filing *filing, const cJSON *result)
{
	const cJSON *failure = json_get(result, "failure");
	const char *path =
		json_text(failure, json_string(failure, "outlined") ? "outlined" : "shot");
	AUTO_FREE char *file =
		picture_ending(path) ? picture_find(result, path, NULL, filing->results) : NULL;
	AUTO_BUF struct buf bytes = {0};
	struct error unreadable;

	if (!file || file_read(file, MAX_PICTURE_BYTES, &bytes, &unreadable) < 0 ||
	    !text_starts(bytes.data, "\x89PNG\r\n"))
		return NULL;
	return xstrdup(file);
}

static int add_pictures(const struct filing *filing, const cJSON *issue, struct change *change,
			struct error *err)
{
	if (!filing->upload || filing->dry_run)
		return 0;
	JSON_EACH (result, change->wanting_pictures) {
		AUTO_FREE char *file = picture_of(filing, result);
		AUTO_BUF struct buf markdown = {0};

		if (!file)
			continue;
		AUTO_FREE char *url = filing->tracker->forge->upload(
			filing->tracker, json_int(issue, "number", 0), file, err);
		if (!url)
			return error_prefix(err, "cannot upload '%s'", file);
		buf_add_text(&markdown, "![The page when it failed](");
		markdown_address(&markdown, url);
		buf_add_char(&markdown, ')');
		json_set_string(json_get(json_get(change->ledger, "tests"), result->string),
				"picture", markdown.data);
	}
	return 0;
}

static char *body_of(const struct filing *filing, const struct change *change)
{
	return ledger_print(change->ledger, filing->tracker->forge->most_body_bytes);
}

static void note_outcome(const struct filing *filing, cJSON *record, const char *action,
			 const cJSON *issue, const char *body)
{
	json_set_string(record, "action", action);
	json_set(record, "number", json_copy(json_get(issue, "number")));
	json_set(record, "url", json_copy(json_get(issue, "url")));
	json_set_string(record, "body", filing->dry_run ? body : NULL);
}

/* A picture that cannot be uploaded is an error, but does not keep the issue from being filed. */
static int open_issue(const struct filing *filing, const cJSON *ticket, struct change *change,
		      cJSON *record, struct error *err)
{
	bool pictures_first = !filing->tracker->forge->attaches_to_issue;
	struct error upload_error;
	int uploaded = pictures_first ? add_pictures(filing, NULL, change, &upload_error) : 0;
	AUTO_FREE char *body = body_of(filing, change);
	AUTO_FREE char *mark = xstrndup(body, strcspn(body, "\n"));
	AUTO_JSON cJSON *issue = NULL;

	if (!filing->dry_run &&
	    !(issue = tracker_create(filing->tracker, json_text(ticket, "title"), body, mark, err)))
		return -1;
	note_outcome(filing, record, "opened", issue, body);
	json_set_string(record, "title", json_text(ticket, "title"));
	if (!pictures_first)
		uploaded = add_pictures(filing, issue, change, &upload_error);
	AUTO_FREE char *illustrated = body_of(filing, change);
	if (!text_equals(illustrated, body) &&
	    tracker_update(filing->tracker, issue, illustrated, true, err) < 0)
		return -1;
	if (uploaded < 0)
		*err = upload_error;
	return uploaded;
}

static int add_note(const struct filing *filing, const cJSON *issue, const char *action,
		    const struct change *change, struct error *err)
{
	AUTO_FREE char *mark = text_random(16);
	AUTO_BUF struct buf note = {0};
	bool updated = text_equals(action, "updated");

	if (change->dismissal && !change->failed) {
		buf_format(
			&note,
			"<!-- aite:note %s -->\n\nThe verdict has changed: a person now says that "
			"%s, and not that the app is broken.",
			mark, change->dismissal);
		return tracker_note(filing->tracker, issue, note.data, mark, err);
	}
	if (updated && !change->news.length)
		return 0;
	buf_format(&note, "<!-- aite:note %s -->\n\n%s in ", mark,
		   updated                         ? "Something new"
		   : text_equals(action, "closed") ? "Passing again"
						   : "Failing again");
	describe_run(&note, change->latest, filing->run_url);
	buf_format(&note, ".%s", buf_text(&change->news));
	return tracker_note(filing->tracker, issue, note.data, mark, err);
}

/* The text goes first: if the note is then lost, filing again does not repeat anything. */
static int revise_issue(const struct filing *filing, const cJSON *ticket, const cJSON *issue,
			struct change *change, cJSON *record, struct error *err)
{
	bool was_open = json_bool(issue, "open");
	bool open = ledger_is_failing(change->ledger) && (was_open || change->failed);
	const char *action = open == was_open ? "updated" : open ? "reopened" : "closed";
	struct error upload_error;

	if (open && !was_open)
		forget_old_tests(change->ledger, ticket);
	AUTO_FREE char *plain = body_of(filing, change);
	int uploaded = open ? add_pictures(filing, issue, change, &upload_error) : 0;
	AUTO_FREE char *body = body_of(filing, change);
	if ((!change->latest && text_equals(plain, body)) || (!open && !was_open)) {
		note_outcome(filing, record, change->excuse, issue, NULL);
	} else {
		if (!filing->dry_run && tracker_update(filing->tracker, issue, body, open, err) < 0)
			return -1;
		note_outcome(filing, record, action, issue, body);
		if (!filing->dry_run && add_note(filing, issue, action, change, err) < 0)
			return -1;
	}
	if (uploaded < 0)
		*err = upload_error;
	return uploaded;
}

int filing_apply(const struct filing *filing, const cJSON *ticket, const cJSON *issue,
		 cJSON *record, struct error *err)
{
	AUTO_JSON cJSON *ledger = issue ? ledger_parse(json_text(issue, "body"), err)
					: ledger_new(json_text(ticket, "key"));
	AUTO_JSON cJSON *wanting_pictures = cJSON_CreateObject();
	struct change change = {.ledger = ledger, .wanting_pictures = wanting_pictures};
	int outcome = 0;

	if (!ledger)
		return error_prefix(err, "%s", json_text(issue, "url"));
	JSON_EACH (result, json_get(ticket, "results"))
		enter(filing, result, json_bool(issue, "open"), &change);
	if (json_bool(issue, "elsewhere"))
		note_outcome(filing, record, change.excuse ? "elsewhere" : NULL, issue, NULL);
	else if (issue)
		outcome = revise_issue(filing, ticket, issue, &change, record, err);
	else if (ledger_is_failing(ledger))
		outcome = open_issue(filing, ticket, &change, record, err);
	else
		json_set_string(record, "action", change.excuse);
	buf_release(&change.news);
	return outcome;
}
