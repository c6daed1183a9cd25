/* The journal's list of requests that have not ended. */
#pragma once

#include "browser/browser.h"
#include "browser/request.h"

struct flight {
	struct flight *next;
	const struct frame *frame;
	char *id;
	char *loader; /* of its document; for a worker's request, the worker's id */
	char *words;  /* "GET http://…" */
	enum request_kind type;
	struct change began;
	bool answered;
	bool decorates;    /* a picture or a font */
	bool builds_page;  /* a script or a style sheet */
	bool witnessed;    /* the witness reports it to the ledger */
	int write;         /* its place among the ledger's writes, or -1 */
	int64_t own_write; /* that write's id, if only the browser tells of it */
	/* These belong to the journal, and may be NULL. */
	cJSON *entry;
	cJSON *effect;
};

void flight_drop(struct flight **link);
void flight_mark_mocked(struct journal *journal, struct flight *flight);
void flight_set_write(struct journal *journal, struct flight *flight, int write);

/* A mock answers the request with this id, which may be NULL, during the latest action. */
void flights_note_mocked(struct journal *journal, const char *id);
/* The journal is about to drop this entry, though its request may not have ended. */
void flights_forget_entry(struct journal *journal, const cJSON *entry);
/* Drops the requests of a frame (NULL: of all), except those of the document with that loader. */
void flights_forget(struct journal *journal, const struct frame *frame, const char *loader);
void flights_forget_worker(struct journal *journal, const char *session);
