/* A model's fenced block: script lines, and perhaps one word about what comes next. */
#pragma once

#include "core/base/base.h"

/*
 * Returns {block, steps, word?, said?, weakening?}. `word` is more, done, restart, look or cannot,
 * and `said` the rest of its line. Header lines are passed over; `weakening` is one that would skip
 * the test or give it more time. Fails, in words for the model, when the lines do not parse.
 * If it `sifts`, a step ends before its first bad line instead, and has the errors as `unread`. It
 * has the values of its `unused` lines too.
 */
cJSON *reply_read(const char *answer, const char *path, bool sifts, struct error *err);
