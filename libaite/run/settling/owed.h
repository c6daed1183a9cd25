/*
 * A check may pass while work goes on. It is then owed until that work is over, whatever commands
 * come between. ledger/checks.h decides whether it has fallen; here the facts for that are
 * gathered.
 */
#pragma once

#include "run/wait.h"

struct passing {
	const struct element *element; /* what it saw, or NULL */
	bool waited;                   /* it did not hold at first */
	int (*again)(struct execution *x);
};

/* What the agent is asked about the element that a check has seen. */
cJSON *owed_question(const struct execution *x, const cJSON *command);
/* Call as a check passes. AGAIN if what it saw is a message that an earlier check has used. */
enum attempt owed_note(struct execution *x, const struct look *look, struct passing passing);
/* By the last survey. At the `last` review no retry can come any more. */
int owed_review(struct execution *x, bool last);
/* Fails if a write that an action caused has no answer. */
int owed_answers(struct execution *x);
void owed_forget(struct execution *x);
