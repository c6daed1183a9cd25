/* The journal's list of requests that have not ended. */
#pragma once

#include "browser/browser.h"

struct flight {
	struct flight *next;
	const struct frame *frame;
	char *id;
	char *loader; /* of its document; for a worker's request, the worker's session */
	char *words;  /* "GET http://…" */
	char *kind;   /* the same, without what differs between the rounds of a poll */
	int64_t began_at;
	int64_t rooted_at; /* when the work that led to it began */
	int64_t answered_at;
	bool counts;      /* it can bring something up */
	bool decorates;   /* a picture or a font: no action waits for it */
	bool builds_page; /* a script or a style sheet */
	bool background;  /* a stream, or polling */
	bool by_worker;
	bool of_load;   /* its document has not been acted in */
	bool witnessed; /* a fetch() whose body the witness follows */
	bool whole;     /* its body is of use only when all of it has come */
	/* These belong to the journal, and may be NULL. */
	cJSON *entry;
	cJSON *effect;
	cJSON *rhythm;
};

void flight_drop(struct flight **link);
void flight_mark_mocked(struct flight *flight);

/* A mock answers the request with this id, which may be NULL, during the latest action. */
void flights_note_mocked(struct journal *journal, const char *id);
/* The journal is about to drop this entry, though its request may not have ended. */
void flights_forget_entry(struct journal *journal, const cJSON *entry);
/* Drops the requests of a frame (NULL: of all), except those of the document with that loader. */
void flights_forget(struct journal *journal, const struct frame *frame, const char *loader);
void flights_forget_worker(struct journal *journal, const char *session);
