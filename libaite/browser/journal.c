#include "browser/journal.h"

#include "browser/flights.h"
#include "browser/writes.h"
#include "ledger/checks.h"

enum {
	MOST_ENTRIES = 2000
};

static bool went_well(const cJSON *request)
{
	return json_int(request, "status", 400) < 400 && !json_get(request, "error");
}

/* Drops the oldest requests, up to `excess` of them. Returns how many more must go. */
static int drop_requests(struct journal *journal, int excess, bool failures_too)
{
	cJSON *requests = json_get(journal->entries, "requests");

	for (cJSON *next, *request = json_first(requests); request && excess > 0; request = next) {
		next = request->next;
		if (!failures_too && !went_well(request))
			continue;
		flights_forget_entry(journal, request);
		cJSON_Delete(cJSON_DetachItemViaPointer(requests, request));
		excess--;
	}
	return excess;
}

static int thin_out_requests(struct journal *journal)
{
	drop_requests(journal, drop_requests(journal, MOST_ENTRIES / 2, false), true);
	return cJSON_GetArraySize(json_get(journal->entries, "requests"));
}

cJSON *journal_add(struct journal *journal, const char *list, cJSON *entry)
{
	if (!journal->entries)
		journal->entries = json_build("{counts:{}}");
	cJSON *counts = json_get(journal->entries, "counts");
	int count = json_int(counts, list, 0);
	if (count >= MOST_ENTRIES && text_equals(list, "requests")) {
		count = thin_out_requests(journal);
	} else if (count >= (text_equals(list, "effects") ? JOURNAL_MOST_EFFECTS : MOST_ENTRIES)) {
		cJSON_Delete(entry);
		return NULL;
	}
	json_set_number(counts, list, count + 1);
	json_set_number(entry, "step", journal->step);
	json_set_number(entry, "line", journal->line);
	json_set_number(entry, "position", journal->position);
	json_append(journal->entries, list, entry);
	return entry;
}

cJSON *journal_add_effect(struct journal *journal, cJSON *effect)
{
	json_set_number(effect, "action", journal->action);
	cJSON *added = journal_add(journal, "effects", effect);
	journal->overflowed |= !added;
	return added;
}

void journal_begin_action(struct journal *journal, bool lenient)
{
	/* A browser may round its time down. */
	ledger_action_began(&journal->ledger, (double)clock_wall_ms() - 1, lenient);
	journal->action++;
	journal->acted_at = clock_ms();
	if (journal->offline)
		flights_note_mocked(journal, NULL);
}

cJSON *journal_effect_now(const struct journal *journal, const cJSON *effect)
{
	const struct ledger *ledger = &journal->ledger;
	int place = json_int(effect, "write", -1);
	const struct write *write = place < 0 ? NULL : &ledger->writes.items[place];
	cJSON *now = json_copy(effect);

	if (!write)
		return now;
	bool is_beacon = write->beacon && !write->looked && !write->claimed;
	json_set_bool(now, "read", write->read && json_int(effect, "status", 400) < 400);
	json_set_bool(now, "polls", ledger_write_polls(ledger, write));
	json_set_bool(now, "unawaited", write->unawaited);
	json_set_bool(now, "beacon", is_beacon);
	json_set_bool(now, "background",
		      is_beacon ||
			      ledger_action_of(ledger, write) != json_int(effect, "action", 0));
	return now;
}

cJSON *journal_effects(const struct journal *journal, int action)
{
	static const char *const bookkeeping[] = {
		"action", "step", "line",  "position",  "answered_at", "tentative",
		"write",  "read", "polls", "unawaited", "beacon",      "background"};
	cJSON *effects = cJSON_CreateArray();

	JSON_EACH (effect, json_get(journal->entries, "effects")) {
		AUTO_JSON cJSON *now = json_int(effect, "action", -1) == action
					       ? journal_effect_now(journal, effect)
					       : NULL;

		if (!now || json_bool(now, "polls") || json_bool(now, "beacon") ||
		    write_is_foreign(now))
			continue;
		for (size_t i = 0; i < COUNT_OF(bookkeeping); i++)
			json_set(now, bookkeeping[i], NULL);
		cJSON_AddItemToArray(effects, json_steal(&now));
	}
	return effects;
}

void journal_close(struct journal *journal)
{
	JSON_EACH (request, json_get(journal->entries, "requests")) {
		int place = json_int(request, "write", -1);
		const struct write *write = place < 0 ? NULL : &journal->ledger.writes.items[place];

		json_set(request, "write", NULL);
		if (write && write->form)
			json_set_number(request, "form", write->form);
		if (write && !write->looked && !write->claimed &&
		    (write->beacon || ledger_write_polls(&journal->ledger, write)))
			json_set_bool(request, "aside", true);
	}
}

bool journal_has_navigated(const struct journal *journal)
{
	JSON_EACH (effect, json_get(journal->entries, "effects")) {
		if (json_is(effect, "kind", "navigation") &&
		    json_int(effect, "action", -1) == journal->action)
			return true;
	}
	return false;
}

bool journal_was_mocked(const struct journal *journal, int action)
{
	AUTO_FREE char *key = xformat("%d", action);

	return json_bool(journal->mocked_in, key);
}

void journal_keep_told(struct journal *journal, const cJSON *reply)
{
	if (reply && !journal->told)
		journal->told = cJSON_CreateObject();
	if (reply)
		json_set(journal->told, json_text(reply, "tag"),
			 json_copy(json_get(reply, "page")));
}

void journal_release(struct journal *journal)
{
	cJSON_Delete(journal->rider);
	flights_forget(journal, NULL, NULL);
	cJSON_Delete(journal->entries);
	cJSON_Delete(journal->told);
	cJSON_Delete(journal->scripts);
	cJSON_Delete(journal->heralds);
	ledger_release(&journal->ledger);
	cJSON_Delete(journal->announced);
	cJSON_Delete(journal->chooser);
	cJSON_Delete(journal->dragged);
	cJSON_Delete(journal->unannounced);
	free(journal->set_out_for);
	free(journal->last_dialog);
	free(journal->typed);
	free(journal->pasted);
	cJSON_Delete(journal->mocked);
	cJSON_Delete(journal->mocked_in);
	*journal = (struct journal){0};
}

void journal_restart(struct journal *journal)
{
	struct journal terms = {
		.step = journal->step,
		.line = journal->line,
		.position = journal->position,
		.ledger = {.far = journal->ledger.far,
			   .follows_workers = journal->ledger.follows_workers},
		.lingering = journal->lingering,
		.background = journal->background,
		.offline = journal->offline,
	};

	journal_release(journal);
	*journal = terms;
}
