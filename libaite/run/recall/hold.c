#include "run/recall/hold.h"

#include "browser/flights.h"
#include "browser/tabs.h"
#include "browser/writes.h"
#include "core/web/body_fields.h"
#include "language/script/grammar.h"
#include "repair/lock/effects.h"
#include "repair/lock/gate.h"
#include "run/network/network.h"
#include "run/visitors/visitor.h"

enum {
	NO_CONTENT = 204
};

bool hold_is_possible(const struct execution *x)
{
	const struct recall *recall = memory_running(x);

	return recall && command_has(x->written, TRAIT_GATED) && !json_get(x->test, "fault") &&
	       !json_is(x->options, "effect", "any") && !x->cleaning_up &&
	       (lock_gate_applies(recall->gate, &recall->key) ||
		json_is(x->written, "trial", "added"));
}

bool hold_begin(struct execution *x)
{
	struct recall *recall = memory_running(x);
	const char *href = json_string(json_get(recall ? recall->known : NULL, "element"), "href");

	if (!recall || !hold_is_possible(x) || recall->stopped)
		return false;
	recall->stopped = cJSON_CreateArray();
	if (href && !recall->opened)
		recall->opened = effect_path(recall->values, href);
	return true;
}

/* Only a socket or a data channel carries the page's messages: HTTP can be held. */
static bool has_open_socket(const struct ledger *ledger)
{
	LIST_EACH (work, ledger->works) {
		bool is_http = strstr(work->words, "http://") || strstr(work->words, "https://");

		if (work->kind == WORK_CHANNEL && !is_http)
			return true;
	}
	return false;
}

const char *hold_leak(const struct execution *x)
{
	if (!json_bool(x->written, "sealed"))
		return NULL;
	if (has_open_socket(&x->journal.ledger))
		return "the page has an open socket, whose messages cannot be held";
	if (x->visitor && x->visitor->session.name)
		return "the saved session would keep what it stores";
	return NULL;
}

/* The hold lasts from the action until its gate closes, and a seal until the next action. */
static struct recall *held_recall(const struct execution *x)
{
	for (struct recall *recall = x->memory ? x->memory->recalls : NULL; recall;
	     recall = recall->next) {
		if (recall->stopped &&
		    (!recall->closed_at || json_bool(recall->written, "sealed")) &&
		    json_int(recall->entry, "action", -1) == x->journal.action)
			return recall;
	}
	return NULL;
}

/* The effect that a request would be, or NULL. A beacon can write as well as any request. */
static cJSON *effect_of(const struct held *held, const struct frame *frame)
{
	const char *method = json_text(held->request, "method");
	const char *url = json_text(held->request, "url");
	AUTO_JSON cJSON *sent = json_build("{pieces:%j}", json_get(held->request, "pieces"));
	AUTO_BUF struct buf body = {0};

	if (!method_writes(method))
		return held->kind == REQUEST_DOCUMENT && !(frame && frame->parent)
			       ? json_build("{kind:'navigation', url:%s}", url)
			       : NULL;
	if (held->kind == REQUEST_REPORT || address_is_named(held->browser->ignored_writes, url))
		return NULL;
	AUTO_FREE char *fields = sent_body(sent, &body) ? body_fields(buf_text(&body)) : NULL;
	return json_build("{kind:'write', method:%s, url:%s, fields:%s}", method, url, fields);
}

static cJSON *normalised(const struct execution *x, const struct recall *recall,
			 const cJSON *observed)
{
	AUTO_FREE char *url = mask_text(&x->mask, json_text(observed, "url"));
	AUTO_JSON cJSON *bare =
		json_build("{kind:%s, method:%s, url:%s, fields:%s}", json_text(observed, "kind"),
			   json_string(observed, "method"), url, json_string(observed, "fields"));

	return effect_normalise(recall->values, bare);
}

/* What follows from a request that was let go is the app's: a redirect, or the new page's own. */
static bool follows_on(const struct execution *x, const struct recall *recall,
		       const struct held *held, const struct frame *frame)
{
	if (held->kind == REQUEST_DOCUMENT && recall->has_set_out)
		return true;
	return recall->has_set_out && frame && journal_has_navigated(&x->journal);
}

/* A GET may act as well as a POST. A menu may still need its code and its looks. */
static bool breaks_seal(const struct recall *recall, const struct held *held)
{
	bool builds_page = held->kind == REQUEST_SCRIPT || held->kind == REQUEST_STYLE ||
			   held->kind == REQUEST_FONT;

	return recall && json_bool(recall->written, "sealed") && !builds_page;
}

static void stop(struct execution *x, const struct held *held)
{
	flights_note_mocked(&x->journal, held->traffic_id);
	/* A browser stays on its page when a navigation has no content. */
	if (held->kind == REQUEST_DOCUMENT)
		held->browser->can->fulfil(held, 0, NO_CONTENT, cJSON_CreateArray(), "");
	else
		held->browser->can->refuse(held, 0);
}

bool hold_stops(struct execution *x, const struct held *held)
{
	struct recall *recall = held_recall(x);
	const struct frame *frame = recall ? frame_find(held->browser, held->frame) : NULL;
	AUTO_JSON cJSON *observed = recall ? effect_of(held, frame) : NULL;

	if (!observed && breaks_seal(recall, held)) {
		stop(x, held);
		return true;
	}
	if (!observed)
		return false;
	AUTO_JSON cJSON *effect = normalised(x, recall, observed);
	struct gate_case gate = {.expected = json_get(recall->gate, "effects"),
				 .strays = x->memory->strays,
				 .opened = recall->opened};
	if (follows_on(x, recall, held, frame) || gate_admits(&gate, effect)) {
		recall->has_set_out |= held->kind == REQUEST_DOCUMENT;
		return false;
	}
	cJSON_AddItemToArray(recall->stopped, json_steal(&effect));
	stop(x, held);
	return true;
}

/* A poll, a beacon or another site's counter is stopped too, but says nothing of the control. */
static bool is_own_doing(const struct execution *x, const struct recall *recall,
			 const cJSON *stopped)
{
	JSON_EACH (effect, json_get(x->journal.entries, "effects")) {
		if (json_int(effect, "action", -1) != recall->action)
			continue;
		AUTO_JSON cJSON *now = journal_effect_now(&x->journal, effect);
		AUTO_JSON cJSON *same = normalised(x, recall, now);
		if (effect_same(same, stopped) && !json_bool(now, "background") &&
		    !json_bool(now, "polls") && !json_bool(now, "tentative"))
			return true;
	}
	return json_is(stopped, "kind", "navigation");
}

cJSON *hold_breaches(const struct execution *x, const struct recall *recall)
{
	cJSON *breaches = cJSON_CreateArray();

	JSON_EACH (stopped, recall->stopped) {
		if (!effects_find(breaches, stopped) && is_own_doing(x, recall, stopped))
			cJSON_AddItemToArray(breaches, json_copy(stopped));
	}
	return breaches;
}

bool hold_let_a_write_out(const struct execution *x)
{
	if (!x->journal.wrote || !x->journal.mocked)
		return x->journal.wrote;
	JSON_EACH (effect, json_get(x->journal.entries, "effects")) {
		if (json_is(effect, "kind", "write") && !json_bool(effect, "mocked") &&
		    json_int(effect, "step", 0) > 0)
			return true;
	}
	return false;
}
