/* How long each test took when it last ran, kept in RESULTS/.times.json. */
#pragma once

#include "core/base/base.h"

#define TIMES_FILE ".times.json"

struct timing {
	uint64_t test;
	int64_t ms;
};

/* Starts as {0}. */
struct times {
	struct timing *all; /* in order of `test`, once loaded */
	size_t count;
};

/* What a test and its result share, in any checkout: the file as it was named, and the name. */
uint64_t times_key(const cJSON *record);
/* A file that is not there holds no times. */
int times_load(struct times *times, const char *path, struct error *err);
/* NULL for a test that has no time yet. */
const struct timing *times_find(const struct times *times, uint64_t test);

void times_note(struct times *times, const cJSON *result);
/* Adds the noted times to the file's. */
int times_save(struct times *noted, const char *path, struct error *err);
void times_release(struct times *times);
