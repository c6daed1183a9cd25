/*
 * Keeping a broken run to the records that a clean run touches. A rehearsal notes the words of each
 * request and reply. After the fault, a write goes out only if the rehearsal sent its like: the
 * same words, but for those that this run has brought into being.
 */
#pragma once

#include "core/base/base.h"

/* Stands in a request or a reply for a value that is this run's alone, such as {{runid}}. */
#define PRECEDENT_OWN "§"

/* A request, with secrets masked and the run's own values replaced. */
struct errand {
	const char *method;
	const char *url;
	const char *body;
	bool is_due;      /* a write that the test is meant to make, and not its page's upkeep */
	bool is_clean_up; /* `finally` sends it */
};

struct precedent {
	/* The rehearsal: {errands:[{verb, place, query, body, due?, gave?}], words:[], later:[]} */
	cJSON *notes;
	bool is_rehearsal;
	bool has_written; /* a due write has gone out */
	void *old;        /* the words of the rehearsal's replies */
	void *born;       /* other words, from where the rehearsal also asked */
	void *foreign;    /* other words, from anywhere else */
	void *heirs; /* "17 18": this run was given the second where the rehearsal got the first */
};

/* Copies a rehearsal's notes, which may be NULL. A rehearsal itself starts with none. */
struct precedent *precedent_new(const cJSON *notes, bool is_rehearsal);
void precedent_free(struct precedent *precedent);

/* Whether a run that has been broken may send it. */
bool precedent_allows(const struct precedent *precedent, const struct errand *errand);
/* It has gone out. Returns its like among the notes, for precedent_hear(); or NULL. */
cJSON *precedent_note(struct precedent *precedent, const struct errand *errand, bool is_broken);
/* The body of its reply, and where that redirects to. */
void precedent_hear(struct precedent *precedent, cJSON *like, const char *reply);
