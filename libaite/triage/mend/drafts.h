/*
 * The changes that might mend a failed command. None needs a model, and none has been tried.
 *
 * A mend is {about, file, line, was, now}, where `was` and `now` are commands as a script has them.
 * With `inserts`, `now` goes before `was`, which stays. `check` says that it changes what the test
 * proves, and `grave` that its control is not to be pressed unless a person says so.
 */
#pragma once

#include "core/base/base.h"

/* The likeliest first. The result has its `green` from aite-verdict, if there is one. */
cJSON *mends_draft(const cJSON *result);
