#include "run/subject.h"

#include <sys/param.h>

#include "browser/agent.h"
#include "browser/context.h"
#include "core/base/file.h"
#include "core/base/url.h"
#include "language/check/condition.h"
#include "language/script/count.h"
#include "run/failure.h"
#include "run/network/network.h"
#include "run/visitors/visitor.h"

enum {
	CONTENT_MAX_BYTES = 256 << 20,
	FIRST_PAUSE_MS = 25,
	LONGEST_PAUSE_MS = 500,
};

void sighting_release(struct sighting *sighting)
{
	json_free_indirect(&sighting->reading);
	replace_string(&sighting->expected, NULL);
	replace_string(&sighting->found, NULL);
	sighting->matches = false;
}

static bool fits(const cJSON *subject, const char *text)
{
	const char *wanted = json_string(subject, "value");

	if (!wanted || !json_bool(subject, "partial"))
		return !wanted || text_equals(wanted, text);
	AUTO_FREE char *folded_text = text_fold(text);
	AUTO_FREE char *folded_wanted = text_fold(wanted);
	return strstr(folded_text, folded_wanted) != NULL;
}

/* The path, with the query and the fragment only if `wanted` has them. */
static char *path_like(const char *url, const char *wanted)
{
	const char *path = url_after_origin(url);
	const char *ends = strchr(wanted, '#') ? "" : strchr(wanted, '?') ? "#" : "?#";

	return xstrndup(path, strcspn(path, ends));
}

bool subject_fits_page(const cJSON *subject, const cJSON *page)
{
	const char *wanted = json_text(subject, "value");
	const char *url = json_text(page, "url");

	if (json_is(subject, "kind", "title")) {
		AUTO_FREE char *title = text_collapse(json_text(page, "title"));

		return fits(subject, title);
	}
	bool by_path = *wanted == '/' && !json_bool(subject, "partial");
	AUTO_FREE char *compared = by_path ? path_like(url, wanted) : xstrdup(url);
	AUTO_FREE char *decoded = url_decode(compared, strlen(compared));
	AUTO_FREE char *with_slash = xformat("%s/", wanted);
	/* Chrome ends a bare site's address with a slash. */
	bool is_bare_site =
		!by_path && strstr(wanted, "://") && !strchr(strstr(wanted, "://") + 3, '/');
	return fits(subject, compared) || (decoded && fits(subject, decoded)) ||
	       (is_bare_site && text_equals(with_slash, url));
}

static enum attempt see_text(struct sighting *sighting, const char *text)
{
	sighting->reading = json_build("{text:%s}", text);
	sighting->matches = true;
	replace_string(&sighting->found, text);
	return ATTEMPT_DONE;
}

static enum attempt see_page(struct execution *x, struct look *look, const cJSON *subject,
			     struct sighting *sighting)
{
	AUTO_JSON cJSON *page = NULL;
	enum call_end end = look_ask(look, look->tab->main, json_build("{ask:'location'}"), &page);

	if (end != ANSWERED)
		return attempt_after(x, end);
	/* Chrome's page for an error status with no body has an address of its own. */
	if (text_starts(json_text(page, "url"), "chrome-error:"))
		json_set_string(page, "url", look->tab->main->url);
	see_text(sighting, json_text(page, json_text(subject, "kind")));
	json_set_bool(sighting->reading, "page", json_is(subject, "kind", "title"));
	json_set_string(sighting->reading, "lang", json_text(page, "lang"));
	sighting->matches = subject_fits_page(subject, page);
	replace_string(&sighting->expected, json_text(subject, "value"));
	return ATTEMPT_DONE;
}

/* An event that a check accepted cannot stand for a later action's too. */
static bool is_used_up(const struct execution *x, int used_at)
{
	return used_at && used_at != x->journal.action && !json_is(x->command, "verb", "capture");
}

void subject_use(struct execution *x, const struct sighting *sighting)
{
	if (!sighting->matches)
		return;
	if (json_is(json_get(x->command, "subject"), "kind", "dialog"))
		x->journal.dialog_used_at = x->journal.action;
	const cJSON *subject = json_get(x->command, "subject");
	if (json_is(subject, "kind", "sent") && !json_is(x->command, "verb", "verifyNot")) {
		for (cJSON *sent = NULL; (sent = sent_next(x, json_text(subject, "value"), sent));)
			json_set_number(sent, "used_at",
					json_int(sent, "used_at", x->journal.action));
	}
	if (sighting->download)
		json_set_number(sighting->download, "used_at", x->journal.action);
}

static enum attempt see_dialog(struct execution *x, struct look *look, const cJSON *subject,
			       struct sighting *sighting)
{
	(void)look;
	if (!x->journal.last_dialog)
		return ATTEMPT_DONE;
	if (is_used_up(x, x->journal.dialog_used_at)) {
		replace_string(&sighting->found, "only the dialog that an earlier check used");
		return ATTEMPT_DONE;
	}
	see_text(sighting, x->journal.last_dialog);
	sighting->matches = fits(subject, x->journal.last_dialog);
	return ATTEMPT_DONE;
}

static enum attempt see_content(struct execution *x, const char *path, struct sighting *sighting)
{
	AUTO_BUF struct buf content = {0};
	struct error err = {0};
	bool is_read = json_first(json_get(x->command, "conditions")) ||
		       json_is(x->command, "verb", "capture");

	if (is_read && file_read(path, CONTENT_MAX_BYTES, &content, &err) < 0)
		return attempt_again(fail(x, REASON_MISMATCH, "%s", err.text));
	AUTO_FREE char *text = text_from_bytes(buf_text(&content), content.length);
	see_text(sighting, text);
	replace_string(&sighting->found, "it");
	return ATTEMPT_DONE;
}

static enum attempt see_download(struct execution *x, struct look *look, const cJSON *subject,
				 struct sighting *sighting)
{
	cJSON *latest = NULL;

	(void)look;
	JSON_EACH (download, json_get(x->journal.entries, "downloads")) {
		if (!fits(subject, json_text(download, "name")))
			replace_string(&sighting->found, json_text(download, "name"));
		else if (is_used_up(x, json_int(download, "used_at", 0)))
			replace_string(&sighting->found,
				       "only the download that an earlier check used");
		else
			latest = download;
	}
	sighting->download = latest;
	if (json_is(latest, "state", "inProgress"))
		return attempt_again(fail(x, REASON_TIMEOUT, "'%s' is still being downloaded",
					  json_text(latest, "name")));
	if (json_is(latest, "state", "canceled"))
		replace_string(&sighting->found, "a download that broke off");
	if (!json_is(latest, "state", "completed"))
		return ATTEMPT_DONE;
	AUTO_FREE char *path =
		xformat("%s/downloads/%s", json_text(latest, "folder"), json_text(latest, "guid"));
	return see_content(x, path, sighting);
}

static bool is_for_host(const cJSON *cookie, const char *url)
{
	const char *domain = json_text(cookie, "domain");
	AUTO_FREE char *host = url_host(url);
	AUTO_FREE char *dotted = xformat(".%s", host);

	if (!*host)
		return true;
	return *domain == '.' ? text_ends(dotted, domain) : text_equals(host, domain);
}

/* Of several with one name, the page reads first the one with the longest path that covers it. */
static size_t closeness(const cJSON *cookie, const char *url)
{
	AUTO_FREE char *path = path_like(url, "");

	return text_starts(path, json_text(cookie, "path")) ? strlen(json_text(cookie, "path")) : 0;
}

static enum attempt see_cookie(struct execution *x, struct look *look, const cJSON *subject,
			       struct sighting *sighting)
{
	AUTO_JSON cJSON *cookies = NULL;
	enum call_end end = context_cookies(x->browser, visitor_context(x), &cookies);
	const char *url = look->tab->main->url;
	const cJSON *best = NULL;

	JSON_EACH (cookie, cookies) {
		if (json_is(cookie, "name", json_text(subject, "value")) &&
		    is_for_host(cookie, url) &&
		    (!best || closeness(cookie, url) > closeness(best, url)))
			best = cookie;
	}
	if (best) {
		see_text(sighting, json_text(best, "value"));
		replace_string(&sighting->found, "it");
	}
	return end ? attempt_after(x, end) : ATTEMPT_DONE;
}

static enum attempt see_file(struct execution *x, struct look *look, const cJSON *subject,
			     struct sighting *sighting)
{
	AUTO_FREE char *path = command_path(x, json_text(subject, "value"));

	(void)look;
	return file_exists(path) ? see_content(x, path, sighting) : ATTEMPT_DONE;
}

/* Takes the text, which is NULL after an error. */
static enum attempt see_answer(struct execution *x, char *text, const struct error *err,
			       struct sighting *sighting)
{
	AUTO_FREE char *owned = text;

	if (owned)
		return see_text(sighting, owned);
	if (err->exit != EXIT_FAILED)
		return attempt_failed(fail_with_error(x, err));
	fail(x, REASON_MISMATCH, "%s", err->text);
	return attempt_again(fail_wanting(x, sighting->expected, err->text));
}

static enum attempt see_variable(struct execution *x, struct look *look, const cJSON *subject,
				 struct sighting *sighting)
{
	struct error err = {0};
	char *value = variables_get(&x->variables, json_text(subject, "value"), &err);

	(void)look;
	x->deadline = 0; /* waiting cannot change it */
	return see_answer(x, value, &err, sighting);
}

/* These two expand their own templates, so they are given the command as written. */
static enum attempt see_query(struct execution *x, struct look *look, const cJSON *subject,
			      struct sighting *sighting)
{
	const char *query = json_text(json_get(x->written, "subject"), "value");
	AUTO_FREE char *folder = NULL;
	struct outside outside = command_outside(x, &folder);
	struct error err = {0};
	/* A capture takes the reply as it came; a check must not pass on what an action outdated.
	 */
	bool asks_again = sighting->looks > 1 ||
			  (!json_is(x->command, "verb", "capture") && request_is_stale(x));
	char *text = NULL;

	(void)look;
	if (json_is(subject, "kind", "sql"))
		text = outside_sql(&outside, query,
				   json_text(json_get(x->written, "options"), "db"), &err);
	else if (!x->request)
		error_set(&err, EXIT_INVALID, "json: needs a request before it");
	else if (!asks_again || request_refresh(x, &err) == 0)
		text = outside_json(&outside, query, &x->reply.body, &err);
	return see_answer(x, text, &err, sighting);
}

static enum attempt see_storage(struct execution *x, struct look *look, const cJSON *subject,
				struct sighting *sighting)
{
	AUTO_JSON cJSON *entry = NULL;
	enum call_end end =
		look_ask(look, look->tab->main,
			 json_build("{ask:'stored', key:%s}", json_text(subject, "value")), &entry);

	if (end != ANSWERED)
		return attempt_after(x, end);
	if (json_string(entry, "refused"))
		return attempt_failed(fail_at_limit(x, "cannot read the page's storage: %s",
						    json_text(entry, "refused")));
	if (json_string(entry, "value")) {
		see_text(sighting, json_text(entry, "value"));
		replace_string(&sighting->found, "it");
	}
	return ATTEMPT_DONE;
}

static enum call_end catch_pastes(const struct look *look, bool catching)
{
	for (struct frame *frame = look->browser->frames; frame; frame = frame->next) {
		if (frame->tab != look->tab || frame->gone || (frame->parent && !frame->agent))
			continue;
		enum call_end end =
			agent_ask(look->browser, frame,
				  json_build("{ask:'catchPaste', catching:%b}", catching),
				  look->deadline, NULL);
		if (end != ANSWERED)
			return end;
	}
	return ANSWERED;
}

/* By a paste that the agent keeps from the page: that needs no permission, and no secure page. */
static enum attempt see_clipboard(struct execution *x, struct look *look, const cJSON *subject,
				  struct sighting *sighting)
{
	enum call_end end = catch_pastes(look, true);

	(void)subject;
	replace_string(&x->journal.pasted, NULL);
	if (end == ANSWERED)
		end = x->browser->can->paste(x->browser, look->tab, look->deadline);
	enum call_end released = catch_pastes(look, false);
	if (end != ANSWERED || released != ANSWERED)
		return attempt_after(x, end ? end : released);
	if (!x->journal.pasted)
		return attempt_again(
			fail_at_limit(x, "the clipboard cannot be read from this page"));
	replace_string(&sighting->expected, "the clipboard");
	return see_text(sighting, x->journal.pasted);
}

/* What the running command wants to know of the requests that it names. */
struct interest {
	bool needs_whole; /* a part of a body proves nothing */
	bool denies;      /* that any body is so */
	bool is_capped;   /* that there were no more than so many */
};

static struct interest interest_of(const cJSON *command)
{
	bool captures = json_is(command, "verb", "capture");
	bool negated = json_is(command, "verb", "verifyNot");
	struct interest interest = {.needs_whole = captures};
	struct bound bound;

	JSON_EACH (condition, json_get(command, "conditions")) {
		if (json_is(condition, "op", "count")) {
			interest.is_capped |=
				negated || (bound_parse(json_text(condition, "value"), &bound) &&
					    bound.most != BOUND_NONE);
			continue;
		}
		interest.needs_whole |= negated || !json_is(condition, "op", "contains");
		interest.denies = negated;
	}
	return interest;
}

/* Sets *text, or fills err. Returns -1 after fail() if the body cannot be known. */
static int read_sent(struct execution *x, const cJSON *sent, struct interest interest, char **text,
		     struct error *err)
{
	const char *filter = json_string(json_get(x->written, "options"), "json");
	AUTO_FREE char *folder = NULL;
	struct outside outside = command_outside(x, &folder);
	AUTO_BUF struct buf body = {0};

	if (!sent_body(sent, &body) && interest.needs_whole)
		return fail(x, REASON_MISMATCH, "the browser does not tell the whole body of %s %s",
			    json_text(sent, "method"), json_text(sent, "url"));
	*text = filter ? outside_json(&outside, filter, &body, err)
		       : text_from_bytes(buf_text(&body), body.length);
	return 0;
}

/* A body in which the filter finds nothing holds nothing. */
static bool is_cleared(struct execution *x, const char *text, const struct error *err)
{
	AUTO_JSON cJSON *reading = json_build("{text:%s}", text);
	struct judgement judgement = {0};
	struct error wrong;

	if (!text)
		return err->exit == EXIT_FAILED &&
		       (text_equals(err->text, "null") || text_equals(err->text, "no value") ||
			text_equals(err->text, "an empty body"));
	bool cleared = conditions_judge(json_get(x->command, "conditions"), reading, &x->variables,
					&judgement, &wrong) == 0 &&
		       judgement.holding == HOLDS_NOT;
	judgement_release(&judgement);
	return cleared;
}

/* Shows the check the first body that speaks against it, or else the last that says anything. */
static enum attempt see_every_body(struct execution *x, const char *route, struct interest interest,
				   struct sighting *sighting)
{
	AUTO_FREE char *last = NULL;
	struct error err = {0};

	for (const cJSON *sent = NULL; (sent = sent_next(x, route, sent));) {
		char *text = NULL;

		if (read_sent(x, sent, interest, &text, &err) < 0)
			return ATTEMPT_FAILED;
		if (!is_cleared(x, text, &err))
			return see_answer(x, text, &err, sighting);
		if (text)
			replace_string(&last, text);
		free(text);
	}
	return see_answer(x, last ? xstrdup(last) : NULL, &err, sighting);
}

static enum attempt see_sent(struct execution *x, struct look *look, const cJSON *subject,
			     struct sighting *sighting)
{
	const char *route = json_text(subject, "value");
	struct interest interest = interest_of(x->command);
	const cJSON *newest = NULL;
	struct error err = {0};
	char *text = NULL;

	(void)look;
	sighting->count = 0;
	for (const cJSON *sent = NULL; (sent = sent_next(x, route, sent)); newest = sent)
		sighting->count++;
	if (!newest) {
		sighting->found = sent_instead(x, route);
		return ATTEMPT_DONE;
	}
	if (!interest.is_capped && !interest.denies &&
	    is_used_up(x, json_int(newest, "used_at", 0))) {
		sighting->count = 0;
		sighting->found = xstrdup("only the request that an earlier check used");
		return ATTEMPT_DONE;
	}
	if (!interest.denies && read_sent(x, newest, interest, &text, &err) < 0)
		return ATTEMPT_FAILED;
	enum attempt outcome = interest.denies ? see_every_body(x, route, interest, sighting)
					       : see_answer(x, text, &err, sighting);
	replace_string(&sighting->found, "it");
	return outcome;
}

static const struct {
	const char *kinds;
	enum attempt (*see)(struct execution *x, struct look *look, const cJSON *subject,
			    struct sighting *sighting);
	bool is_polled; /* no event says when it changes */
} subjects[] = {
	{"url title", see_page, false},     {"dialog", see_dialog, false},
	{"download", see_download, false},  {"cookie", see_cookie, true},
	{"file", see_file, true},           {"var", see_variable, false},
	{"json sql", see_query, true},      {"storage", see_storage, true},
	{"clipboard", see_clipboard, true}, {"sent", see_sent, false},
};

enum attempt subject_read(struct execution *x, struct look *look, struct sighting *sighting)
{
	const cJSON *subject = json_get(x->command, "subject");
	const char *kind = json_text(subject, "kind");
	struct error err = {0};

	sighting_release(sighting);
	sighting->looks++;
	sighting->expected = xformat("%s \"%s\"", kind, json_text(subject, "value"));
	for (size_t i = 0; *kind && i < COUNT_OF(subjects); i++) {
		if (!text_has_word(subjects[i].kinds, kind))
			continue;
		enum attempt outcome = subjects[i].see(x, look, subject, sighting);
		if (subjects[i].is_polled)
			x->look_again_at = clock_ms() +
					   MIN(FIRST_PAUSE_MS * sighting->looks, LONGEST_PAUSE_MS);
		return outcome;
	}
	error_set(&err, EXIT_INVALID, "unknown subject '%s'", kind);
	return attempt_failed(fail_with_error(x, &err));
}
