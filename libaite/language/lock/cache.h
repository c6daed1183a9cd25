/* Reading a lock once for all the tests of its script, for as long as the file stays as it is. */
#pragma once

#include "core/base/base.h"

/* Starts as {0}. */
struct lock_cache {
	cJSON *locks; /* {stamp, lock} by script */
	char *small;  /* the script of the one small lock among them */
};

/* As lock_read(), but with no other test's part, and no other row's. */
cJSON *lock_cache_read(struct lock_cache *cache, const cJSON *test, struct error *err);
void lock_cache_release(struct lock_cache *cache);
