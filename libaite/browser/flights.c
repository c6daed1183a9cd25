#include "browser/flights.h"

void flight_drop(struct flight **link)
{
	struct flight *flight = *link;

	*link = flight->next;
	free(flight->id);
	free(flight->loader);
	free(flight->words);
	free(flight);
}

void flights_forget(struct journal *journal, const struct frame *frame, const char *loader)
{
	for (struct flight **link = &journal->flights; *link;) {
		if ((!frame || (*link)->frame == frame) && !text_equals((*link)->loader, loader))
			flight_drop(link);
		else
			link = &(*link)->next;
	}
}

void flights_forget_worker(struct journal *journal, const char *session)
{
	for (struct flight **link = &journal->flights; *link;) {
		if (text_equals((*link)->loader, session))
			flight_drop(link);
		else
			link = &(*link)->next;
	}
}

void flights_forget_entry(struct journal *journal, const cJSON *entry)
{
	for (struct flight *flight = journal->flights; flight; flight = flight->next) {
		if (flight->entry == entry)
			flight->entry = NULL;
	}
}

void flight_mark_mocked(struct journal *journal, struct flight *flight)
{
	if (flight->entry)
		json_set_bool(flight->entry, "mocked", true);
	if (flight->effect)
		json_set_bool(flight->effect, "mocked", true);
	if (flight->write >= 0)
		journal->ledger.writes.items[flight->write].mocked = true;
}

void flight_set_write(struct journal *journal, struct flight *flight, int write)
{
	flight->write = write;
	if (flight->entry && write >= 0)
		json_set_number(flight->entry, "write", write);
	if (flight->effect && write >= 0)
		json_set_number(flight->effect, "write", write);
	if (json_bool(flight->effect, "mocked"))
		flight_mark_mocked(journal, flight);
}

/* Word of the request itself may come before this, or after. */
void flights_note_mocked(struct journal *journal, const char *id)
{
	AUTO_FREE char *action = xformat("%d", journal->action);
	struct flight *flight = journal->flights;

	if (!journal->mocked) {
		journal->mocked = cJSON_CreateObject();
		journal->mocked_in = cJSON_CreateObject();
	}
	json_set_bool(journal->mocked_in, action, true);
	while (flight && !text_equals(flight->id, id))
		flight = flight->next;
	if (flight)
		flight_mark_mocked(journal, flight);
	else if (id)
		json_set_bool(journal->mocked, id, true);
}
