#include "browser/traffic.h"

#include <strings.h>

#include "browser/events.h"
#include "browser/flights.h"
#include "browser/rhythm.h"
#include "browser/tabs.h"
#include "browser/writes.h"
#include "core/base/url.h"

enum {
	STREAM_AFTER_MS = 2000, /* a reply whose body is still open by then is a stream */
	/* What a page asks for as it loads may be a long poll, so it holds an action up only
	 * briefly. */
	LOAD_REQUEST_MS = 2000,
	WORKER_ANSWER_MS = 300, /* for a worker to tell its page what it has heard */
	LONGEST_URL = 8192,
	RECENT_EFFECTS = 200,
};

static struct flight **link_to(struct journal *journal, const cJSON *params)
{
	struct flight **link = &journal->flights;

	while (*link && !text_equals((*link)->id, json_text(params, "requestId")))
		link = &(*link)->next;
	return link;
}

static void note_status(struct flight *flight, const cJSON *response)
{
	cJSON *records[] = {flight->entry, flight->effect};

	for (size_t i = 0; i < COUNT_OF(records); i++) {
		if (records[i])
			json_set_number(records[i], "status", json_int(response, "status", 0));
	}
	if (flight->effect)
		json_set_number(flight->effect, "answered_at", (double)clock_ms());
}

static void note_progress(struct browser *browser, const struct flight *flight)
{
	struct journal *journal = browser->journal;

	if (!flight->counts || flight->background || flight->decorates)
		return;
	journal->traffic++;
	if (flight->by_worker)
		journal->worker_heard_at = clock_ms();
	if (flight->answered_at)
		journal->answers[(size_t)journal->traffic % COUNT_OF(journal->answers)] =
			clock_ms();
	browser->changes += browser->wakes_on_traffic;
	browser->wakes_on_traffic = false;
}

void traffic_hear_witness(struct journal *journal, const cJSON *notice)
{
	if (json_string(notice, "request")) {
		cJSON_Delete(journal->cause);
		journal->cause = json_copy(notice);
		return;
	}
	cJSON *first = json_first(json_get(journal->entries, "effects"));
	cJSON *effect = first;
	/* The list is a ring backwards. A reply is read soon after it comes. */
	for (int back = 0; effect && back < RECENT_EFFECTS && (!back || effect != first); back++) {
		effect = effect->prev;
		if (json_is(effect, "url", json_text(notice, "read")) &&
		    json_int(effect, "status", 400) < 400 && json_get(effect, "tentative"))
			json_set_bool(effect, "read", true);
	}
}

/* Chrome fetches the tab's icon by itself, and gives that request no type. */
static bool is_icon(const char *type, const char *url)
{
	AUTO_FREE char *path = url_path(url);

	return text_equals(type, "Other") && text_has_word(".ico .png .svg", strrchr(path, '.'));
}

/* Without the witness's word, a request belongs to the time at which it begins. */
static void find_cause(struct journal *journal, struct flight *flight, const char *type,
		       const char *url)
{
	AUTO_JSON cJSON *cause =
		json_is(journal->cause, "request", url) ? json_steal(&journal->cause) : NULL;

	flight->began_at = clock_ms();
	flight->rooted_at = flight->began_at - (int64_t)json_number(cause, "rootedMs", 0);
	flight->of_load =
		flight->frame->navigation_at >= journal->acted_at && !text_equals(type, "Document");
	flight->witnessed = cause && text_equals(type, "Fetch");
	flight->background = json_bool(cause, "loops") || json_bool(flight->rhythm, "steady") ||
			     text_equals(type, "EventSource");
	flight->builds_page = text_has_word("Script Stylesheet", type);
	flight->decorates = text_has_word("Image Font", type) || is_icon(type, url);
	/* A document's progress is known from its frame. */
	flight->counts =
		!json_bool(cause, "unheeded") &&
		!text_has_word("Document Ping Media Prefetch Preflight CSPViolationReport", type);
}

/* A redirect goes on with the same request. */
static void inherit_cause(struct flight *flight, const struct flight *before)
{
	flight->rooted_at = before->rooted_at;
	flight->witnessed = before->witnessed;
	flight->background = before->background;
	flight->counts = before->counts;
}

static void record(struct browser *browser, struct flight *flight, const char *type,
		   const cJSON *request)
{
	struct journal *journal = browser->journal;
	cJSON *effect = write_effect(browser, flight->frame, type, request);
	const char *method = json_text(request, "method");
	const char *url = json_text(request, "url");
	AUTO_FREE char *kind = text_fold(type);

	if (strlen(url) > LONGEST_URL)
		url = "(a very long address)";
	flight->words = xformat("%s %s", method, url);
	flight->kind = xstrndup(flight->words, strcspn(flight->words, "?"));
	flight->entry = journal_add(journal, "requests",
				    json_build("{method:%s, url:%s, kind:%s}", method, url, kind));
	journal->wrote |= journal->step > 0 && request_writes(flight->entry);
	if (!effect)
		return;
	json_set_string(effect, "url", url);
	json_set_string(effect, "rhythm", flight->rhythm ? flight->rhythm->string : NULL);
	if (flight->background || flight->rooted_at < journal->acted_at)
		json_set_bool(effect, "background", true);
	flight->counts &= !json_bool(effect, "ignored") && !address_is_counter(url);
	flight->effect = journal_add_effect(journal, effect);
}

/* A service worker that only passes a page's request on has made no new one. */
static bool is_passed_on(const struct journal *journal, const char *session, const cJSON *request)
{
	AUTO_FREE char *words =
		xformat("%s %s", json_text(request, "method"), json_text(request, "url"));

	for (const struct flight *flight = journal->flights; flight; flight = flight->next) {
		if (text_equals(flight->words, words) && !text_equals(flight->loader, session))
			return true;
	}
	return false;
}

static void take_off(struct browser *browser, const struct frame *frame, const char *loader,
		     const cJSON *params, const struct flight *redirected)
{
	struct journal *journal = browser->journal;
	const cJSON *request = json_get(params, "request");
	const char *type = json_text(params, "type");
	struct flight *flight = xcalloc(1, sizeof(*flight));

	flight->next = journal->flights;
	journal->flights = flight;
	flight->frame = frame;
	flight->id = xstrdup(json_text(params, "requestId"));
	flight->loader = xstrdup(loader);
	flight->by_worker = json_get(browser->workers, loader) != NULL;
	if (text_has_word("Fetch XHR Image Script", type))
		flight->rhythm = rhythm_note(journal, request);
	find_cause(journal, flight, type, json_text(request, "url"));
	if (redirected)
		inherit_cause(flight, redirected);
	record(browser, flight, type, request);
	if (journal->offline || json_get(journal->mocked, flight->id))
		flight_mark_mocked(flight);
	if (journal->mocked)
		json_set(journal->mocked, flight->id, NULL);
	note_progress(browser, flight);
}

static void on_request(struct browser *browser, const char *session, const cJSON *params)
{
	const cJSON *request = json_get(params, "request");
	const char *url = json_text(request, "url");
	bool by_worker = json_get(browser->workers, session) != NULL;
	const char *loader = by_worker ? session : json_text(params, "loaderId");
	const struct frame *frame = by_worker ? frame_of_worker(browser, session)
					      : frame_find(browser, json_text(params, "frameId"));
	struct flight **link = link_to(browser->journal, params);
	bool is_redirect = *link != NULL;
	struct flight before = is_redirect ? **link : (struct flight){0};

	/* A beacon outlives its page, and its answer could set a cookie after a wipe. */
	browser->deep_state |= json_is(params, "type", "Ping");
	if (is_redirect) {
		note_status(*link, json_get(params, "redirectResponse"));
		flight_drop(link);
	}
	/* A worker's script has no loader, and its end is reported to the worker alone. */
	if (!frame || !text_starts(url, "http") || !*loader ||
	    (json_is(params, "type", "Other") && text_ends(url, "/favicon.ico")) ||
	    (by_worker && is_passed_on(browser->journal, session, request)))
		return;
	take_off(browser, frame, loader, params, is_redirect ? &before : NULL);
}

static bool header_has(const cJSON *response, const char *name, const char *word)
{
	JSON_EACH (header, json_get(response, "headers")) {
		if (strcasecmp(header->string, name) == 0 && cJSON_IsString(header) &&
		    strcasestr(header->valuestring, word))
			return true;
	}
	return false;
}

static void on_response(struct browser *browser, const char *session, const cJSON *params)
{
	struct flight *flight = *link_to(browser->journal, params);
	const cJSON *response = json_get(params, "response");
	struct frame *frame = frame_find(browser, json_text(params, "frameId"));

	(void)session;
	if (frame && json_is(params, "type", "Document"))
		frame->status = json_int(response, "status", 0);
	/* Chrome keeps a Basic password, and a service worker, beyond a wipe's reach. */
	if (header_has(response, "www-authenticate", "") ||
	    json_bool(response, "fromServiceWorker"))
		browser->deep_state = true;
	if (!flight)
		return;
	note_status(flight, response);
	rhythm_note_end(flight->rhythm);
	flight->answered_at = clock_ms();
	note_progress(browser, flight);
	flight->background |= json_is(response, "mimeType", "text/event-stream");
	flight->whole =
		json_is(params, "type", "XHR") && json_is(response, "mimeType", "application/json");
	/* Chrome never finishes an uncached fetch() whose body the page does not read. */
	if (json_is(params, "type", "Fetch") && header_has(response, "cache-control", "no-store") &&
	    header_has(response, "content-length", ""))
		flight->answered_at -= STREAM_AFTER_MS;
}

static void on_ended(struct browser *browser, const char *session, const cJSON *params)
{
	struct flight **link = link_to(browser->journal, params);
	struct frame *frame = *link ? frame_find(browser, (*link)->frame->id) : NULL;
	const char *error = json_string(params, "errorText");

	(void)session;
	if (!*link)
		return;
	if (error && !json_bool(params, "canceled")) {
		if ((*link)->entry)
			json_set_string((*link)->entry, "error", error);
		if ((*link)->effect) {
			json_set_string((*link)->effect, "error", error);
			json_set_number((*link)->effect, "answered_at", (double)clock_ms());
		}
		if (frame && json_is(params, "type", "Document")) {
			replace_string(&frame->error, error);
			replace_string(&frame->cut_loader,
				       (*link)->answered_at ? (*link)->loader : NULL);
		}
	}
	(*link)->answered_at = clock_ms();
	note_progress(browser, *link);
	flight_drop(link);
}

const struct event_route traffic_events[] = {
	{"Network.requestWillBeSent", on_request},
	{"Network.responseReceived", on_response},
	{"Network.loadingFinished", on_ended},
	{"Network.loadingFailed", on_ended},
	{NULL, NULL},
};

static bool is_under_way(const struct journal *journal, const struct flight *flight)
{
	if (!flight->counts || flight->background || json_get(journal->waived, flight->kind) ||
	    flight->began_at < journal->waived_at)
		return false;
	if (!flight->answered_at || flight->whole)
		return true;
	return !flight->witnessed && clock_ms() < flight->answered_at + STREAM_AFTER_MS;
}

static bool holds_action_up(const struct journal *journal, const struct flight *flight)
{
	if (flight->decorates || flight->rooted_at < journal->acted_at)
		return false;
	return !flight->of_load || clock_ms() < flight->frame->loaded_at + LOAD_REQUEST_MS;
}

struct awaited traffic_awaited(const struct journal *journal, const struct tab *tab, bool all)
{
	struct awaited found = {0};

	for (const struct flight *at = journal->flights; at && !found.owed; at = at->next) {
		if (at->frame->tab == tab && is_under_way(journal, at) &&
		    (all || holds_action_up(journal, at)))
			found = (struct awaited){at->words, at->rooted_at >= journal->acted_at};
	}
	if (!found.words && all && journal->worker_heard_at > journal->waived_at &&
	    clock_left(journal->worker_heard_at + WORKER_ANSWER_MS) > 0)
		found.words = "a worker's answer";
	return found;
}

const char *traffic_unanswered_write(const struct journal *journal)
{
	for (const struct flight *at = journal->flights; at; at = at->next) {
		if (at->effect && !at->answered_at && !at->background && !at->of_load &&
		    json_int(at->effect, "action", 0) > 0 && !json_bool(at->effect, "background") &&
		    !write_is_foreign(at->effect))
			return at->words;
	}
	return NULL;
}

void traffic_waive(struct journal *journal)
{
	if (!journal->waived)
		journal->waived = cJSON_CreateObject();
	for (const struct flight *at = journal->flights; at; at = at->next) {
		if (!at->effect || at->of_load)
			json_set_bool(journal->waived, at->kind, true);
	}
}
