#include "browser/workers.h"

#include "browser/call.h"
#include "browser/flights.h"
#include "browser/operations.h"
#include "browser/tabs.h"

void worker_add(struct browser *browser, const char *id, enum worker_kind kind, const char *owner,
		const char *url)
{
	struct web_worker *worker = xcalloc(1, sizeof(*worker));

	*worker = (struct web_worker){browser->workers, xstrdup(id), xstrdup(url),
				      xstrdup(owner),   kind,        WORKER_RUNNING};
	browser->workers = worker;
}

static void drop(struct web_worker **link)
{
	struct web_worker *worker = *link;

	*link = worker->next;
	free(worker->id);
	free(worker->url);
	free(worker->owner);
	free(worker);
}

void worker_remove(struct browser *browser, const char *id)
{
	struct web_worker **link = &browser->workers;

	while (*link && !text_equals((*link)->id, id))
		link = &(*link)->next;
	if (!*link)
		return;
	flights_forget_worker(browser->journal, id);
	drop(link);
}

void workers_release(struct browser *browser)
{
	while (browser->workers)
		drop(&browser->workers);
}

struct web_worker *worker_find(const struct browser *browser, const char *id)
{
	struct web_worker *worker = browser->workers;

	while (worker && !text_equals(worker->id, id))
		worker = worker->next;
	return worker;
}

struct frame *frame_of_worker(const struct browser *browser, const struct web_worker *worker)
{
	const struct tab *latest = NULL;

	for (const struct tab *tab = browser->tabs; tab; tab = tab->next) {
		if (!tab->gone && text_equals(tab->context, worker->owner) &&
		    (!latest || tab->used > latest->used))
			latest = tab;
	}
	return latest ? latest->main : frame_find(browser, worker->owner);
}

static bool works_for(const struct browser *browser, const struct web_worker *worker,
		      const struct tab *tab)
{
	const struct frame *frame = frame_find(browser, worker->owner);

	return frame ? frame->tab == tab : text_equals(worker->owner, tab->context);
}

void workers_page_left(struct browser *browser, const struct tab *tab)
{
	for (struct web_worker *at = browser->workers; at; at = at->next) {
		if (at->kind == WORKER_SHARED && at->state == WORKER_RUNNING &&
		    works_for(browser, at, tab))
			at->state = WORKER_STOPPED;
	}
}

static void on_answer(struct browser *browser, const struct reply *reply)
{
	const char *thrown;

	JSON_EACH (answer, browser->worker_answers) {
		if (json_int(answer, "question", 0) != reply->id)
			continue;
		json_set(answer, "busy", NULL);
		json_set(answer, "value", browser->can->value_in(reply->result, &thrown));
	}
}

static bool is_awaited(const struct browser *browser, const cJSON *answer)
{
	const struct web_worker *worker = worker_find(browser, json_text(answer, "worker"));

	return json_bool(answer, "busy") && worker && worker->state != WORKER_STOPPED;
}

static bool any_is_awaited(const struct browser *browser)
{
	JSON_EACH (answer, browser->worker_answers) {
		if (json_int(answer, "question", 0) && is_awaited(browser, answer))
			return true;
	}
	return false;
}

enum call_end workers_evaluate(struct browser *browser, const struct tab *tab,
			       const char *expression, int64_t deadline, cJSON **answers)
{
	enum call_end end = ANSWERED;

	browser->worker_answers = cJSON_CreateArray();
	for (const struct web_worker *at = browser->workers; at; at = at->next) {
		if (at->state == WORKER_STOPPED || !works_for(browser, at, tab))
			continue;
		if (at->state == WORKER_RUNNING) {
			browser->can->ask_worker(browser, at, expression);
			browser_then(browser, on_answer, NULL);
		}
		cJSON_AddItemToArray(
			browser->worker_answers,
			json_build("{worker:%s, url:%s, busy:true, question:%d}", at->id, at->url,
				   at->state == WORKER_STARTING ? 0 : browser->last_id));
	}
	while (end == ANSWERED && any_is_awaited(browser))
		end = browser_pump(browser, deadline);
	AUTO_JSON cJSON *asked = json_steal(&browser->worker_answers);
	*answers = cJSON_CreateArray();
	JSON_EACH (answer, asked) {
		json_set(answer, "question", NULL);
		if (json_get(answer, "value") || is_awaited(browser, answer))
			cJSON_AddItemToArray(*answers, json_copy(answer));
	}
	return end == LOST ? LOST : ANSWERED;
}
