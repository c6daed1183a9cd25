/* Trying mends before they are offered. */
#pragma once

#include "triage/mend/bench.h"

/*
 * The drafts that are fit to offer, each with a `note` for a person and its `proof`:
 *   "passes"   the test passes, with its checks unchanged and the lock's effects
 *   "further"  the command has the lock's effects, and the test fails later on
 *   "notices"  a changed check fails when its action is withheld
 *   "untried"
 * One that passes is offered alone.
 */
cJSON *mends_prove(struct bench *bench, const cJSON *drafts, struct error *err);
