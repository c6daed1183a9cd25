/*
 * Holding an action to the lock. When its control is not surely the one that the lock knows, each
 * write and navigation that it causes is compared before it goes out, and stopped if it differs.
 * A click that a trial has only guessed at is `sealed`: its reads are stopped too.
 */
#pragma once

#include "run/recall/memory.h"

/* Whether the lock says what the running command causes. */
bool hold_is_possible(const struct execution *x);
/* Before the running command acts. If it returns true, requests must be intercepted. */
bool hold_begin(struct execution *x);
/* If the running command is sealed, a way round the seal that the page has; or NULL. */
const char *hold_leak(const struct execution *x);
/* Whether it has stopped this paused request. */
bool hold_stops(struct execution *x, const struct held *held);
/* What the action itself tried to do and was stopped from, as normalised effects. */
cJSON *hold_breaches(const struct execution *x, const struct recall *recall);
/* Whether a page has sent a write that no hold or mock kept from the app. */
bool hold_let_a_write_out(const struct execution *x);
