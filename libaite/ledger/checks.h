/* What is still owed, and what has fallen: a check that has passed stands only until its work is
 * over. */
#pragma once

#include "ledger/ledger.h"

/* A check that has passed. */
struct claim {
	int action; /* the latest by then */
	double passed;
	struct change thing;  /* what brought the thing that it saw */
	struct change change; /* what made it true; the same, but for a count or an absence */
	int64_t element;      /* the same for two checks of one element; 0 for none */
	bool redrawn;         /* its words were there before, so it is older than it looks */
	bool news;            /* they were nowhere on the page before */
	bool busy;            /* it was marked as passing: aria-busy, disabled, an ellipsis */
	bool entered;         /* it shows what the script typed */
	bool field;           /* a value or a tick, which no page shows only in passing */
};

/* What has become of a thing that may no longer be as its check saw it. */
struct fate {
	struct change by;
	bool replaced;  /* other words stand in its place */
	bool as_it_was; /* the page says nothing that it did not say before the action */
};

enum ruling {
	RULING_STANDS,   /* whether or not the check still holds */
	RULING_OLDER,    /* it must still hold: the work changed what was there before it */
	RULING_REPLACED, /* it must still hold: a write's answer took its place */
};

/* Copies it, sets its `action`, and returns its number. */
int ledger_check_passed(struct ledger *ledger, const struct claim *claim);

/* The action to blame for a change, against a check that passed then; or NO_ACTION. */
int ledger_blame(const struct ledger *ledger, double passed, const struct change *change);
enum ruling ledger_ruling(const struct ledger *ledger, int check, const struct fate *fate);
/*
 * A refused write that fells the check, or NULL. Ask when its action's work is over, as a retry may
 * make it good. `withdrawn` says that the check no longer holds.
 */
const struct write *ledger_refusal(const struct ledger *ledger, int check, bool withdrawn);
/* A write that the last survey found unanswered, and that fails the test; or NULL. */
const struct write *ledger_unanswered(const struct ledger *ledger);

int ledger_action_of(const struct ledger *ledger, const struct write *write);
bool ledger_has_good_write(const struct ledger *ledger, int action);
/* Whether it is a round of a loop that has not ended. */
bool ledger_write_polls(const struct ledger *ledger, const struct write *write);
