#include "browser/traffic.h"

#include <strings.h>

#include "browser/events.h"
#include "browser/rhythm.h"
#include "browser/tabs.h"
#include "browser/writes.h"

enum {
	STREAM_AFTER_MS = 2000, /* a reply whose body is still open by then is a stream */
	FED_FOR_MS = 1500,
	LONGEST_URL = 8192,
};

struct flight {
	struct flight *next;
	const struct frame *frame;
	char *id;
	char *loader; /* of its document; for a worker's request, the worker's session */
	char *words;  /* "GET http://…" */
	int64_t answered_at;
	bool counts;  /* against a settled page */
	bool streams; /* known to be a stream, or polling */
	/* These belong to the journal, and may be NULL. */
	cJSON *entry;
	cJSON *effect;
	cJSON *rhythm;
};

static struct flight **link_to(struct journal *journal, const cJSON *params)
{
	struct flight **link = &journal->flights;

	while (*link && !text_equals((*link)->id, json_text(params, "requestId")))
		link = &(*link)->next;
	return link;
}

static void drop(struct flight **link)
{
	struct flight *flight = *link;

	*link = flight->next;
	free(flight->id);
	free(flight->loader);
	free(flight->words);
	free(flight);
}

void traffic_forget(struct journal *journal, const struct frame *frame, const char *loader)
{
	for (struct flight **link = &journal->flights; *link;) {
		if ((!frame || (*link)->frame == frame) && !text_equals((*link)->loader, loader))
			drop(link);
		else
			link = &(*link)->next;
	}
}

void traffic_forget_worker(struct journal *journal, const char *session)
{
	for (struct flight **link = &journal->flights; *link;) {
		if (text_equals((*link)->loader, session))
			drop(link);
		else
			link = &(*link)->next;
	}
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

static void note_activity(struct journal *journal, const struct flight *flight)
{
	bool streaming = flight->answered_at && clock_ms() > flight->answered_at + STREAM_AFTER_MS;

	if (flight->streams || streaming)
		journal->fed_at = clock_ms();
	else if (flight->counts)
		journal->traffic_at = clock_ms();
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
	flight->entry = journal_add(journal, "requests",
				    json_build("{method:%s, url:%s, kind:%s}", method, url, kind));
	if (!effect)
		return;
	json_set_string(effect, "url", url);
	json_set_string(effect, "rhythm", flight->rhythm ? flight->rhythm->string : NULL);
	flight->effect = journal_add_effect(journal, effect);
}

static void on_request(struct browser *browser, const char *session, const cJSON *params)
{
	struct journal *journal = browser->journal;
	const cJSON *request = json_get(params, "request");
	const char *type = json_text(params, "type");
	const char *url = json_text(request, "url");
	const char *owner = json_string(browser->workers, session);
	const char *loader = owner ? session : json_text(params, "loaderId");
	const struct frame *frame =
		frame_find(browser, owner ? owner : json_text(params, "frameId"));
	struct flight **redirected = link_to(journal, params);

	if (*redirected) {
		note_status(*redirected, json_get(params, "redirectResponse"));
		drop(redirected);
	}
	/* A worker's script has no loader, and its end is reported to the worker alone. */
	if (!frame || !text_starts(url, "http") || !*loader ||
	    (text_equals(type, "Other") && text_ends(url, "/favicon.ico")))
		return;
	struct flight *flight = xcalloc(1, sizeof(*flight));
	flight->next = journal->flights;
	journal->flights = flight;
	flight->frame = frame;
	flight->id = xstrdup(json_text(params, "requestId"));
	flight->loader = xstrdup(loader);
	if (text_has_word("Fetch XHR Image Script", type))
		flight->rhythm = rhythm_note(journal, request);
	flight->streams = json_bool(flight->rhythm, "steady") || text_equals(type, "EventSource");
	/* A document's progress is known from its frame. */
	flight->counts =
		!text_has_word("Document Ping Media Prefetch Preflight CSPViolationReport", type);
	record(browser, flight, type, request);
	note_activity(journal, flight);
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
	if (json_int(response, "status", 0) == 401 || json_bool(response, "fromServiceWorker"))
		browser->deep_state = true;
	if (!flight)
		return;
	note_status(flight, response);
	note_activity(browser->journal, flight);
	rhythm_note_end(flight->rhythm);
	flight->answered_at = clock_ms();
	flight->streams |= json_is(response, "mimeType", "text/event-stream");
	/* Chrome never finishes an uncached fetch() whose body the page does not read. */
	if (json_is(params, "type", "Fetch") && header_has(response, "cache-control", "no-store") &&
	    header_has(response, "content-length", ""))
		flight->answered_at -= STREAM_AFTER_MS;
}

static void on_data(struct browser *browser, const char *session, const cJSON *params)
{
	const struct flight *flight = *link_to(browser->journal, params);

	(void)session;
	if (flight)
		note_activity(browser->journal, flight);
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
		if ((*link)->effect)
			json_set_string((*link)->effect, "error", error);
		if (frame && json_is(params, "type", "Document"))
			replace_string(&frame->error, error);
	}
	if (!(*link)->answered_at)
		note_activity(browser->journal, *link);
	drop(link);
}

static void on_socket_message(struct browser *browser, const char *session, const cJSON *params)
{
	(void)session;
	(void)params;
	browser->journal->fed_at = clock_ms();
}

const struct event_route traffic_events[] = {
	{"Network.requestWillBeSent", on_request},
	{"Network.responseReceived", on_response},
	{"Network.dataReceived", on_data},
	{"Network.loadingFinished", on_ended},
	{"Network.loadingFailed", on_ended},
	{"Network.webSocketFrameReceived", on_socket_message},
	{NULL, NULL},
};

const char *traffic_in_flight(const struct journal *journal, const struct tab *tab)
{
	for (const struct flight *flight = journal->flights; flight; flight = flight->next) {
		bool open_ended =
			flight->answered_at && clock_ms() >= flight->answered_at + STREAM_AFTER_MS;

		if (flight->frame->tab == tab && flight->counts && !flight->streams && !open_ended)
			return flight->words;
	}
	return NULL;
}

bool traffic_is_feeding(const struct journal *journal)
{
	JSON_EACH (rhythm, journal->rhythms) {
		if (json_bool(rhythm, "steady") &&
		    (double)clock_ms() < json_number(rhythm, "at", 0) + FED_FOR_MS)
			return true;
	}
	return journal->fed_at && clock_ms() < journal->fed_at + FED_FOR_MS;
}

bool traffic_is_writing(const struct journal *journal, int action)
{
	for (const struct flight *flight = journal->flights; flight; flight = flight->next) {
		if (json_int(flight->effect, "action", -1) == action && !flight->answered_at &&
		    !flight->streams && !write_is_foreign(flight->effect))
			return true;
	}
	return false;
}
