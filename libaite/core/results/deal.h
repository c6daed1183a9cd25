/* Dealing tests out to shards, so that each has about as much to do. */
#pragma once

#include "core/results/times.h"

struct dealt_test {
	size_t place; /* among the tests as they came */
	uint64_t name;
	char *line; /* its record, which takes less room as text */
	int64_t ms; /* 0 while it is unknown */
	long shard; /* from 0 */
};

/* Starts as {.times, .shards}. */
struct deal {
	const struct times *times;
	long shards;
	struct dealt_test *tests;
	size_t count;
	/* Over every round so far: */
	int64_t *loads;  /* each shard's */
	uint64_t digest; /* the same wherever the same tests were divided in the same way */
};

void deal_add(struct deal *deal, const cJSON *test);
/*
 * Gives each test, slowest first, to the shard with the least to do, and leaves them in that order.
 * A test with no time counts as an average one. With no times at all, that deals them in turn.
 */
void deal_out(struct deal *deal);
void deal_restore_order(struct deal *deal);
/* Ends a round: writes the tests of that shard, and forgets all. Returns how many, or -1. */
long deal_hand(struct deal *deal, long shard, int fd, struct error *err);
void deal_release(struct deal *deal);
