#include "browser/journal.h"

#include "browser/traffic.h"
#include "browser/writes.h"

enum {
	MOST_ENTRIES = 2000
};

cJSON *journal_add(struct journal *journal, const char *list, cJSON *entry)
{
	if (!journal->entries)
		journal->entries = json_build("{counts:{}}");
	cJSON *counts = json_get(journal->entries, "counts");
	int count = json_int(counts, list, 0);
	if (count >= MOST_ENTRIES) {
		cJSON_Delete(entry);
		return NULL;
	}
	json_set_number(counts, list, count + 1);
	json_set_number(entry, "step", journal->step);
	json_set_number(entry, "line", journal->line);
	json_append(journal->entries, list, entry);
	return entry;
}

cJSON *journal_add_effect(struct journal *journal, cJSON *effect)
{
	json_set_number(effect, "action", journal->action);
	return journal_add(journal, "effects", effect);
}

void journal_begin_action(struct journal *journal)
{
	journal->action++;
	journal->acted_at = clock_ms();
}

cJSON *journal_effects(const struct journal *journal, int action)
{
	static const char *const bookkeeping[] = {"action",      "step",      "line",    "rhythm",
						  "answered_at", "tentative", "measures"};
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

void journal_release(struct journal *journal)
{
	traffic_forget(journal, NULL, NULL);
	cJSON_Delete(journal->entries);
	cJSON_Delete(journal->rhythms);
	cJSON_Delete(journal->announced);
	cJSON_Delete(journal->chooser);
	cJSON_Delete(journal->dragged);
	free(journal->unannounced);
	free(journal->last_dialog);
	free(journal->typed);
	*journal = (struct journal){0};
}
