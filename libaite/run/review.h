/*
 * A check that passes while its action is still at work stands only for the time being. It is
 * reviewed when that work is over, before anything else acts.
 */
#pragma once

#include "run/work.h"

/*
 * Call as a `verify` passes. `element` is what it saw, or NULL; `waited` says that it did not hold
 * at first; `again` repeats it. AGAIN if what it saw is a message that an earlier check has used.
 */
enum attempt review_note(struct execution *x, const struct look *look,
			 const struct element *element, bool waited,
			 int (*again)(struct execution *x));
/* The script has waited for the page to move on, so the checks before were of a passing state. */
void review_forget(struct execution *x);
/* Waits for the last action's work, and then judges the checks that passed meanwhile. */
int review_checks(struct execution *x, enum horizon horizon);
void review_release(struct execution *x);
