#include "browser/traffic.h"

#include "browser/flights.h"
#include "browser/tabs.h"
#include "browser/testimony.h"
#include "browser/writes.h"
#include "core/base/url.h"

enum {
	LONGEST_URL = 8192,
	MOST_HERALDS = 200,
};

static struct flight **link_to(struct journal *journal, const char *id)
{
	struct flight **link = &journal->flights;

	while (*link && !text_equals((*link)->id, id))
		link = &(*link)->next;
	return link;
}

static void wake(struct browser *browser)
{
	browser->changes += browser->wakes_on_traffic;
	browser->wakes_on_traffic = false;
}

static bool is_scripted(enum request_kind kind)
{
	return kind == REQUEST_FETCH || kind == REQUEST_XHR;
}

/* `write` is its place in the ledger, or -1. */
static void join_witness(struct journal *journal, struct flight *flight, int write)
{
	flight->witnessed = true;
	flight_set_write(journal, flight, write);
}

static int add_write(struct browser *browser, const struct frame *frame, const char *url,
		     struct write write)
{
	struct journal *journal = browser->journal;

	write.own_site = frame && address_is_own(frame, url);
	write.claimed = address_is_named(browser->own_writes, url);
	write.ignored = address_is_named(browser->ignored_writes, url) ||
			address_is_named(journal->background, url);
	write.offline = journal->offline;
	return ledger_write_began(&journal->ledger, &write);
}

/* The browser may tell of a request before the witness does, or after. */
static void hear_request(struct browser *browser, const struct frame *frame, const cJSON *told)
{
	struct journal *journal = browser->journal;
	const char *url = json_text(told, "url");
	const cJSON *about = json_get(told, "write");
	AUTO_FREE char *words = xformat("%s %s", json_text(told, "method"), url);
	struct change began = testimony_change(told);
	struct write write = {
		.id = (int64_t)json_number(told, "id", 0),
		.words = words,
		.cause = began.cause,
		.began = began.at,
		.body = (uint32_t)json_number(about, "body", 0),
		.beacon = json_bool(about, "beacon"),
	};
	int place = about ? add_write(browser, frame, url, write) : -1;

	for (struct flight *flight = journal->flights; flight; flight = flight->next) {
		if (is_scripted(flight->type) && !flight->witnessed &&
		    text_equals(flight->words, words)) {
			join_witness(journal, flight, place);
			return;
		}
	}
	if (!journal->heralds)
		journal->heralds = cJSON_CreateArray();
	if (cJSON_GetArraySize(journal->heralds) == MOST_HERALDS)
		cJSON_DeleteItemFromArray(journal->heralds, 0);
	cJSON_AddItemToArray(journal->heralds, json_build("{words:%s, write:%d}", words, place));
}

void traffic_hear_witness(struct browser *browser, const struct frame *frame, const char *worker,
			  const cJSON *notice)
{
	(void)worker;
	if (json_get(notice, "request"))
		hear_request(browser, frame, json_get(notice, "request"));
	else
		testimony_hear(browser->journal, notice);
	wake(browser);
}

static void find_herald(struct journal *journal, struct flight *flight)
{
	JSON_EACH (herald, journal->heralds) {
		if (!json_is(herald, "words", flight->words))
			continue;
		join_witness(journal, flight, json_int(herald, "write", -1));
		cJSON_Delete(cJSON_DetachItemViaPointer(journal->heralds, herald));
		return;
	}
}

/* A form sent to a frame, a beacon that is named, or the write of a worker with no witness. */
static void add_unwitnessed_write(struct browser *browser, struct flight *flight,
				  const struct request_began *request)
{
	struct journal *journal = browser->journal;
	bool is_unseen = request->worker && !journal->ledger.follows_workers;
	struct write write = {
		.id = -1 - journal->ledger.writes.count,
		.words = flight->words,
		.cause = flight->began.cause,
		.began = flight->began.at,
	};

	if (!flight->effect || (is_scripted(request->kind) && !is_unseen))
		return;
	flight->own_write = write.id;
	flight_set_write(journal, flight, add_write(browser, flight->frame, request->url, write));
}

static void note_outcome(struct journal *journal, struct flight *flight, int status,
			 const char *error)
{
	cJSON *records[] = {flight->entry, flight->effect};
	AUTO_FREE char *by_status = status >= 400 ? xformat("status %d", status) : NULL;
	const char *refusal = by_status ? by_status : error;

	for (size_t i = 0; i < COUNT_OF(records); i++) {
		if (records[i])
			json_set(records[i], error ? "error" : "status",
				 error ? cJSON_CreateString(error) : cJSON_CreateNumber(status));
	}
	if (flight->effect)
		json_set_number(flight->effect, "answered_at", (double)clock_ms());
	ledger_write_ended(&journal->ledger, flight->own_write,
			   refusal ? WRITE_REFUSED : WRITE_DONE, testimony_now(), refusal);
}

/* Chrome fetches the tab's icon by itself, and gives that request no type. */
static bool is_icon(enum request_kind kind, const char *url)
{
	AUTO_FREE char *path = url_path(url);

	return kind == REQUEST_OTHER && text_has_word(".ico .png .svg", strrchr(path, '.'));
}

static void record(struct browser *browser, struct flight *flight,
		   const struct request_began *request)
{
	struct journal *journal = browser->journal;
	cJSON *effect = write_effect(browser, request);
	const char *url =
		strlen(request->url) > LONGEST_URL ? "(a very long address)" : request->url;

	flight->entry = journal_add(journal, "requests",
				    json_build("{method:%s, url:%s, kind:%s}", request->method, url,
					       request_kind_name(request->kind)));
	journal->wrote |= journal->step > 0 && request_writes(flight->entry);
	if (request->kind == REQUEST_DOCUMENT && !request->frame->parent &&
	    !request->redirect_status)
		replace_string(&journal->set_out_for, effect ? NULL : url);
	if (!effect)
		return;
	json_set_string(effect, "url", url);
	flight->effect = journal_add_effect(journal, effect);
}

/* A service worker that only passes a page's request on has made no new one. */
static bool is_passed_on(const struct journal *journal, const struct request_began *request)
{
	AUTO_FREE char *words = xformat("%s %s", request->method, request->url);

	for (const struct flight *flight = journal->flights; flight; flight = flight->next) {
		if (text_equals(flight->words, words) &&
		    !text_equals(flight->loader, request->worker))
			return true;
	}
	return false;
}

static struct flight *take_off(struct browser *browser, const struct request_began *request)
{
	struct journal *journal = browser->journal;
	enum request_kind kind = request->kind;
	bool of_load =
		request->frame->navigation_at >= journal->acted_at && kind != REQUEST_DOCUMENT;
	struct flight *flight = xcalloc(1, sizeof(*flight));

	*flight = (struct flight){
		.next = journal->flights,
		.frame = request->frame,
		.id = xstrdup(request->id),
		.loader = xstrdup(request->worker ? request->worker : request->document),
		.words = xformat("%s %s", request->method, request->url),
		.type = kind,
		.began = change_at(testimony_now(), of_load ? ROOT_LOAD : ROOT_UNKNOWN),
		.write = -1,
		.builds_page = kind == REQUEST_SCRIPT || kind == REQUEST_STYLE,
		.decorates = kind == REQUEST_IMAGE || kind == REQUEST_FONT ||
			     is_icon(kind, request->url),
	};
	journal->flights = flight;
	record(browser, flight, request);
	if (journal->offline || json_get(journal->mocked, flight->id))
		flight_mark_mocked(journal, flight);
	if (journal->mocked)
		json_set(journal->mocked, flight->id, NULL);
	return flight;
}

void traffic_began(struct browser *browser, const struct request_began *request)
{
	struct journal *journal = browser->journal;
	struct flight **link = link_to(journal, request->id);
	struct flight before = *link ? **link : (struct flight){0};

	if (*link) {
		note_outcome(journal, *link, request->redirect_status, NULL);
		flight_drop(link);
	}
	if (!request->frame || !text_starts(request->url, "http") ||
	    (request->kind == REQUEST_OTHER && text_ends(request->url, "/favicon.ico")) ||
	    (request->worker && is_passed_on(journal, request)))
		return;
	struct flight *flight = take_off(browser, request);
	if (before.witnessed)
		join_witness(journal, flight, before.write);
	else if (is_scripted(request->kind))
		find_herald(journal, flight);
	if (!flight->witnessed)
		add_unwitnessed_write(browser, flight, request);
	journal->traffic += !flight->witnessed && !flight->decorates;
}

void traffic_answered(struct browser *browser, const struct request_answered *answer)
{
	struct flight *flight = *link_to(browser->journal, answer->id);

	if (!flight)
		return;
	note_outcome(browser->journal, flight, answer->status, NULL);
	flight->answered = true;
	testimony_note_answer(browser->journal, flight->words, flight->began.at);
	if (!flight->witnessed)
		wake(browser);
}

static void note_failure(struct browser *browser, struct flight *flight, const char *error)
{
	struct frame *frame = frame_find(browser, flight->frame->id);

	note_outcome(browser->journal, flight, 0, error);
	if (!frame || flight->type != REQUEST_DOCUMENT)
		return;
	replace_string(&frame->error, error);
	replace_string(&frame->cut_loader, flight->answered ? flight->loader : NULL);
}

void traffic_ended(struct browser *browser, const struct request_ended *end)
{
	struct journal *journal = browser->journal;
	struct flight **link = link_to(journal, end->id);

	if (!*link)
		return;
	if (end->error && !end->cancelled)
		note_failure(browser, *link, end->error);
	if ((*link)->builds_page || (is_scripted((*link)->type) && !(*link)->witnessed))
		journal->script_arrived = (struct change){testimony_now(), (*link)->began.cause};
	if (!(*link)->witnessed)
		wake(browser);
	flight_drop(link);
}

/* A document's progress is known from its frame, and the others bring nothing up. */
static bool is_work(const struct flight *flight)
{
	if (is_scripted(flight->type))
		return !flight->witnessed && !flight->answered;
	return flight->builds_page || flight->decorates || flight->type == REQUEST_OTHER ||
	       (flight->own_write && !flight->answered && flight->frame->parent);
}

void traffic_add_works(struct journal *journal, const struct tab *tab)
{
	struct work script = work_from(journal->script_arrived, WORK_SCRIPT, "a script");

	for (const struct flight *at = journal->flights; at; at = at->next) {
		struct work work = work_from(at->began, at->decorates ? WORK_PICTURE : WORK_REQUEST,
					     at->words);

		work.id = at->own_write;
		if (at->frame->tab == tab && is_work(at) &&
		    !address_is_named(journal->background, at->words))
			ledger_add_work(&journal->ledger, &work);
	}
	/* One that came before the page's load event has run. */
	if (script.began > (double)clock_wall_at(tab->main->loaded_at))
		ledger_add_work(&journal->ledger, &script);
}
