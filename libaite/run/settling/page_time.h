/* The pages' time, which `clock` sets and which jumps over waits in which nothing happens. */
#pragma once

#include "ledger/waiting.h"
#include "run/execution.h"

/* Gives the test's time to the browser's pages to come, if it is not the real one. */
void page_time_keep(const struct execution *x, struct browser *browser);
/* Call for a browser that outlives the test. */
void page_time_end(const struct execution *x, struct browser *browser);

/* For `clock +10m`: every timer that falls due fires, whatever else is under way. */
enum call_end page_time_jump(struct execution *x, double ms);
/*
 * Makes a jump that the ledger allowed after the last survey, unless the test runs in real time.
 * It stops early if the look would come out otherwise. Returns how far it went.
 */
double page_time_skip(struct execution *x, const struct look *look, struct jump jump);
