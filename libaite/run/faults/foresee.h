/* What a rehearsal can tell of a withheld action, so that no run is spent on it. */
#pragma once

#include "run/execution.h"

/*
 * Call it just before the running action. The page is then as it would be with that action
 * withheld. If the next command's target is missing, the result's `foreseen` says so.
 */
void fault_foresee(struct execution *x, const struct look *look);
