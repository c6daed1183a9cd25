/* Tracing a cause to its action. */
#pragma once

#include "ledger/ledger.h"

/* The action that had most lately begun by then. */
int action_at(const struct ledger *ledger, double at);
struct origin origin_of(const struct ledger *ledger, const struct cause *cause);
/* Whether it holds nothing up, and fails nothing. */
bool origin_is_background(const struct ledger *ledger, const struct origin *origin);
/* The latest message on that route, or with "" the latest thread that ran; or NULL. */
const struct letter *letter_before(const struct ledger *ledger, const char *route, double at);
/* Whether the last survey found a round of that loop open. */
bool loop_is_alive(const struct ledger *ledger, int64_t loop);
