/* What a run with a `fault` sends and hears, put before its precedent (see network/precedent.h). */
#pragma once

#include "run/execution.h"

/* Whether it may go out. If so, *like is for custody_hear(). Without a fault, everything may. */
bool custody_admits(struct execution *x, const char *method, const char *url, const char *body,
		    bool is_due, cJSON **like);
void custody_hear(struct execution *x, cJSON *like, const char *reply);
/* Says in the result that the script itself has been cut across. */
void custody_note_stop(struct execution *x, const char *method, const char *url);
/* Gives a rehearsal's result its `precedent`, and lets go of x->precedent. */
void custody_end(struct execution *x);

/* `finally` is running. */
bool is_cleaning_up(const struct execution *x);
