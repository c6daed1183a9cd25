/*
 * The changes that might mend a failed command. None needs a model, and none has been tried.
 *
 * A mend is {about, file, line, was, now}, where `was` and `now` are commands as a script has them.
 * With `inserts`, `now` goes before `was`, which stays; `before` is the spot of `was`, if it has
 * not failed. `check` says that it changes what the test proves, and `grave` that its control is
 * not to be pressed unless a person says so. One that is `unvouched` is tried only once a person
 * has approved it. A `guess` is a click on a control that does not say that it opens anything.
 */
#pragma once

#include "core/base/base.h"

/*
 * The likeliest first. The result has its `green` from aite-verdict, if there is one. If it has a
 * mend as `vouched`, only that mend's control is drafted.
 */
cJSON *mends_draft(const cJSON *result);
