/* One execution's dealings with its script's lock: what the lock knows, and what this run learns.
 */
#pragma once

#include "language/lock/lock.h"
#include "run/execution.h"

/* One command that has a place in the lock. */
struct recall {
	struct recall *next;
	struct lock_key key;
	const cJSON *known; /* its entry in the lock, or NULL */
	const cJSON *gate;  /* the part of that with this row's effects; NULL if that is unknown */
	cJSON *learned;     /* in memory->learned */
	cJSON *values;      /* the run values to keep out of the lock */
	cJSON *repair;      /* one that has been chosen, and not yet used */
	bool repaired;
	char *opened; /* the address of a link that was repaired, or is held */

	/* See hold.h. */
	cJSON *stopped; /* NULL unless it is held */
	bool has_set_out;

	/* Where a failure of its gate belongs. */
	int step;
	const cJSON *written;
	cJSON *entry;
	struct element element;

	/* Its gate. */
	int action; /* the journal's number; 0 while it has done nothing that is gated */
	int64_t timeout;
	int64_t acted_at;
	int64_t closed_at;
	const cJSON *first_effect; /* its window in the journal; NULL if that is empty */
	const cJSON *last_effect;
};

struct memory {
	cJSON *lock;
	cJSON *learned;         /* by step and command; NULL when nothing will be written */
	struct recall *recalls; /* newest first */
	struct recall *running; /* NULL unless the running command has a target or acts */

	struct recall *open_gate;
	const struct recall *blamed; /* whose gate has failed */
	const cJSON *last_sorted;    /* the journal's last effect that a window or `strays` has */
	cJSON *strays;
	bool effects_in_doubt; /* one came before the action that expects it */
};

/* Sets x->memory, unless locks are off. Fails on a lock that cannot be read. */
int memory_begin(struct execution *x);
void memory_begin_command(struct execution *x);
/* Adds `learned` to a green result, and lets go of x->memory. */
void memory_end(struct execution *x);

/* The running command's, or NULL. */
struct recall *memory_running(const struct execution *x);
/* A descriptor from the page, as a lock would hold it. */
cJSON *memory_descriptor(const struct execution *x, const cJSON *described);
