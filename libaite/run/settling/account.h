/* Saying in a command's result what it waited for. */
#pragma once

#include "ledger/waiting.h"
#include "run/execution.h"

/* From now until the next call it waits for this work; or with NULL, for none. */
void account_waiting_for(struct execution *x, const struct work *work);
/* Notes the work that the moment has given up on, each once in a test. */
void account_overdue(struct execution *x, const struct asking *asking);
