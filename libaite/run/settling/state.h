/* What a test keeps for waiting, beside its ledger. Only this folder looks inside. */
#pragma once

#include "browser/look.h"
#include "ledger/ledger.h"

struct execution;

/* Where a command stands in the test and in the result. */
struct place {
	int step;
	const cJSON *written;
	cJSON *entry;
};

/* A check that has passed while there may be work left: see owed.h. */
struct owed {
	int check; /* its claim in the ledger */
	struct place place;
	cJSON *command; /* expanded */
	int (*again)(struct execution *x);
	struct visitor *visitor;
	struct tab *tab;
	struct element element; /* what the agent watches; with no frame if there is nothing */
	int vigil;              /* the key of its vigil, or 0 */
	bool is_restated;       /* with no element to watch, it is simply made again */
	bool withdrawn;         /* it no longer holds */
	bool is_over;           /* its work is, so this review is its last */
};

/* A target that must not come: see vigils.h. */
struct vigil {
	int key;
	const cJSON *written; /* its check */
	const struct tab *tab;
	cJSON *target;
	int before; /* how many may be there; -1 until that is known */
	bool passed;
};

/* Whether a survey also finds what has become of the things that checks saw. */
enum fates {
	FATES_NO,
	FATES_IF_CALM, /* where it looks like the last survey before a review */
	FATES_YES,
};

/* A frame or a worker that gave an account. */
struct surveyed {
	struct browser *browser;
	const struct tab *tab;
	struct frame *frame; /* NULL for a worker */
	int beginnings;      /* the witness's count */
	bool is_kindred;     /* it can reach the top frame of its tab */
};

/* What the last survey found, apart from the work. */
struct survey {
	int look;
	LIST_OF(struct surveyed) places;
	cJSON *undone;  /* the fates of things that checks saw */
	cJSON *counts;  /* of each vigil's matches, by its key */
	bool blank;     /* the current tab shows nothing at all */
	bool has_fates; /* `undone` was asked for, and every frame gave it */
	bool partial;   /* a place did not answer */
};

/* Starts as {0}. */
struct settling {
	cJSON *background; /* {addresses, targets} */
	cJSON *actions;    /* each one's {line, source} */
	struct survey survey;
	enum fates wanted_fates; /* of the next survey */
	LIST_OF(struct owed) owed;
	LIST_OF(struct vigil) vigils;
	int last_vigil;
	int reviewed;         /* the check that is being made again */
	cJSON *used_messages; /* by check: {action, after} */
	void *overdue;        /* a set: the work that has been reported as given up on */

	int64_t clock_offset; /* where `clock` started the pages' time, from the real one */
	double jumped;        /* by `clock`, and over idle time */
	bool moved_time;      /* pages to come have been told of that */

	/* The running command's. */
	bool had_turn;
	int settled_look;   /* the latest look to wait for work, and not for the page to change */
	int calm_look;      /* the latest look to find all work over */
	int64_t give_up_at; /* however much work is left */
	double charged;     /* skipped, and taken from its time */
	char *waiting_for;
	int64_t waiting_since;
	double skipped_since;
};
