/* A test as the flat list of what it does, whatever its steps and fragments. */
#pragma once

#include "core/base/base.h"

enum move_kind {
	MOVE_CHECK,    /* verify, verifyNot, wait for something, request, call */
	MOVE_ACTION,   /* what a visitor does in the page */
	MOVE_PAUSE,    /* sleep, wait idle */
	MOVE_VARIABLE, /* set, capture, and each variable that a `run` sets */
	MOVE_PLACE,    /* changes the page, tab or visitor without using the page */
};

struct move {
	cJSON *command; /* with `folder` where it names a path, relative to the test's own */
	enum move_kind kind;
	const char *verb;
	const cJSON *options;
	int64_t timeout; /* its own, else its test's */
	char *text;      /* in one spelling */
	int partner;     /* its place in the other version, or -1 */
};

struct moves {
	const cJSON *test;
	struct move *items;
	int count;
	int64_t timeout;
};

#define AUTO_MOVES __attribute__((cleanup(moves_release)))

struct moves moves_of(const cJSON *test);
void moves_release(struct moves *moves);

/* Whether it passes on something not being there, and so depends on when it looks. */
bool move_is_negative(const struct move *move);
bool move_reads(const struct move *move, const char *variable);
/* The variable that it sets, or NULL. */
const char *move_writes(const struct move *move);
/* The same target or subject, however it is spelt. */
bool move_same_aim(const struct move *a, const struct move *b);
/* Whether every item of the array `some` is in the array `all`. */
bool list_within(const cJSON *some, const cJSON *all);
