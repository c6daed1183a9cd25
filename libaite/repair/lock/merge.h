/* Taking what a green run learned into a lock, changing as little of it as can be. */
#pragma once

#include "core/base/base.h"

/*
 * `test` is a test or its result.
 * `learned` has the shape of a test's part of the lock, and lists every command that may have an
 * entry. A field that an entry leaves out was not learned, and keeps what the lock has.
 */
void lock_merge(cJSON *lock, const cJSON *test, const cJSON *learned);
/* Drops the tests and rows that are not among `tests`, an array of `test` records. */
void lock_keep_only(cJSON *lock, const cJSON *tests);
