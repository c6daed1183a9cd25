#include "browser/journal.h"

#include "browser/flights.h"
#include "browser/writes.h"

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

void journal_begin_action(struct journal *journal)
{
	journal->action++;
	journal->acted_at = clock_ms();
	if (journal->offline)
		flights_note_mocked(journal, NULL);
}

cJSON *journal_effects(const struct journal *journal, int action)
{
	static const char *const bookkeeping[] = {"action",      "step",      "line",     "rhythm",
						  "answered_at", "tentative", "measures", "read",
						  "background",  "position"};
	cJSON *effects = cJSON_CreateArray();

	JSON_EACH (effect, json_get(journal->entries, "effects")) {
		const cJSON *rhythm = json_get(journal->rhythms, json_text(effect, "rhythm"));

		if (json_int(effect, "action", -1) != action || json_bool(rhythm, "polls") ||
		    write_is_foreign(effect))
			continue;
		cJSON *copy = json_copy(effect);
		for (size_t i = 0; i < COUNT_OF(bookkeeping); i++)
			json_set(copy, bookkeeping[i], NULL);
		cJSON_AddItemToArray(effects, copy);
	}
	return effects;
}

static bool is_latest_write(const struct journal *journal, const cJSON *effect)
{
	const cJSON *rhythm = json_get(journal->rhythms, json_text(effect, "rhythm"));

	return json_is(effect, "kind", "write") &&
	       json_int(effect, "action", -1) == journal->action && !write_is_foreign(effect) &&
	       !json_bool(effect, "background") && !json_bool(rhythm, "polls");
}

static bool succeeded(const cJSON *write)
{
	return json_int(write, "status", 400) < 400 && !json_get(write, "error");
}

static bool is_made_good(const cJSON *write)
{
	for (const cJSON *later = write->next; later; later = later->next) {
		if (json_is(later, "url", json_text(write, "url")) && succeeded(later) &&
		    json_is(later, "method", json_text(write, "method")))
			return true;
	}
	return false;
}

const cJSON *journal_refused_write(const struct journal *journal, int64_t since)
{
	JSON_EACH (effect, json_get(journal->entries, "effects")) {
		bool failed = json_int(effect, "status", 0) >= 400 || json_get(effect, "error");

		if (failed && is_latest_write(journal, effect) &&
		    json_number(effect, "answered_at", 0) >= (double)since && !is_made_good(effect))
			return effect;
	}
	return NULL;
}

bool journal_has_good_write(const struct journal *journal)
{
	JSON_EACH (effect, json_get(journal->entries, "effects")) {
		if (is_latest_write(journal, effect) && succeeded(effect))
			return true;
	}
	return false;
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

bool journal_answered_near(const struct journal *journal, int64_t at, int within)
{
	/* Word of an answer can reach aite later than it reaches the page. */
	for (size_t i = 0; i < COUNT_OF(journal->answers); i++) {
		if (journal->answers[i] >= at - within && journal->answers[i] <= at + within / 3)
			return true;
	}
	return false;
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
	cJSON_Delete(journal->rhythms);
	cJSON_Delete(journal->told);
	cJSON_Delete(journal->cause);
	cJSON_Delete(journal->waived);
	cJSON_Delete(journal->announced);
	cJSON_Delete(journal->chooser);
	cJSON_Delete(journal->dragged);
	free(journal->unannounced);
	free(journal->last_dialog);
	free(journal->typed);
	free(journal->pasted);
	cJSON_Delete(journal->mocked);
	cJSON_Delete(journal->mocked_in);
	*journal = (struct journal){0};
}
