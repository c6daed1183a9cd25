#include "core/results/deal.h"

#include <inttypes.h>
#include <sys/param.h>

#include "core/base/hash.h"
#include "core/stream/record.h"

void deal_add(struct deal *deal, const cJSON *test)
{
	const struct timing *timing = times_find(deal->times, times_key(test));

	deal->tests = xreallocarray(deal->tests, deal->count + 1, sizeof(*deal->tests));
	deal->tests[deal->count] = (struct dealt_test){
		.place = deal->count,
		.name = hash_text(json_text(test, "name")),
		.line = json_print(test),
		.ms = timing ? timing->ms : 0,
	};
	deal->count++;
}

static int by_place(const void *left, const void *right)
{
	const struct dealt_test *a = left;
	const struct dealt_test *b = right;

	return (a->place > b->place) - (a->place < b->place);
}

static int slowest_first(const void *left, const void *right)
{
	const struct dealt_test *a = left;
	const struct dealt_test *b = right;

	if (a->ms == b->ms)
		return by_place(a, b);
	return a->ms < b->ms ? 1 : -1;
}

static void guess_unknown_times(struct deal *deal)
{
	int64_t sum = 0;
	int64_t known = 0;

	for (size_t i = 0; i < deal->count; i++) {
		sum += deal->tests[i].ms;
		known += deal->tests[i].ms > 0;
	}
	for (size_t i = 0; i < deal->count; i++) {
		if (!deal->tests[i].ms)
			deal->tests[i].ms = known ? sum / known : 1;
	}
}

static long least_loaded(const struct deal *deal)
{
	long least = 0;

	for (long shard = 1; shard < deal->shards && deal->loads[least]; shard++) {
		if (deal->loads[shard] < deal->loads[least])
			least = shard;
	}
	return least;
}

/* A sum, so that shards agree whenever their outcome does, whatever times led to it. */
static void add_to_digest(struct deal *deal, const struct dealt_test *test)
{
	AUTO_FREE char *fate = xformat("%ld %zu %" PRIx64, test->shard, test->place, test->name);

	deal->digest += hash_text(fate);
}

void deal_out(struct deal *deal)
{
	if (!deal->count)
		return;
	if (!deal->loads)
		deal->loads = xcalloc((size_t)deal->shards, sizeof(*deal->loads));
	guess_unknown_times(deal);
	qsort(deal->tests, deal->count, sizeof(*deal->tests), slowest_first);
	for (size_t i = 0; i < deal->count; i++) {
		struct dealt_test *test = &deal->tests[i];

		test->shard = least_loaded(deal);
		deal->loads[test->shard] += test->ms;
		add_to_digest(deal, test);
	}
}

void deal_restore_order(struct deal *deal)
{
	if (deal->count)
		qsort(deal->tests, deal->count, sizeof(*deal->tests), by_place);
}

static void forget_tests(struct deal *deal)
{
	while (deal->count)
		free(deal->tests[--deal->count].line);
}

long deal_hand(struct deal *deal, long shard, int fd, struct error *err)
{
	long written = 0;

	for (size_t i = 0; i < deal->count && written >= 0; i++) {
		const char *line = deal->tests[i].line;

		if (deal->tests[i].shard != shard)
			continue;
		AUTO_JSON cJSON *test = record_parse(line, strlen(line), err);
		written = test && record_write(fd, test, err) == 0 ? written + 1 : -1;
	}
	forget_tests(deal);
	return written;
}

void deal_release(struct deal *deal)
{
	forget_tests(deal);
	free(deal->tests);
	free(deal->loads);
}
