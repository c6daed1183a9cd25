/* Regular expressions, with limits on their time and memory. */
#include "language/check/condition.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

enum {
	MAX_STEPS = 5 * 1000 * 1000,
	MAX_HEAP_KIB = 128 * 1024,
	MAX_MS = 2000,
	CALLOUTS_PER_LOOK = 4096,
};

struct budget {
	int64_t deadline;
	unsigned callouts;
};

/* PCRE2 counts its steps afresh at each starting point, so only a clock bounds a long text. */
static int watch_the_clock(pcre2_callout_block *block, void *arg)
{
	struct budget *budget = arg;

	(void)block;
	if (++budget->callouts % CALLOUTS_PER_LOOK || clock_left(budget->deadline) > 0)
		return 0;
	return PCRE2_ERROR_MATCHLIMIT;
}

static int explain(const char *pattern, int cause, const char *code, struct error *err)
{
	PCRE2_UCHAR message[256];

	pcre2_get_error_message(cause, message, sizeof(message));
	error_set(err, EXIT_INVALID, "the regular expression '%s' cannot be used: %s", pattern,
		  (const char *)message);
	err->code = code;
	return -1;
}

static int match(const pcre2_code *code, const char *text, char **picked)
{
	pcre2_match_data *data = pcre2_match_data_create_from_pattern(code, NULL);
	pcre2_match_context *limits = pcre2_match_context_create(NULL);
	struct budget budget = {.deadline = clock_ms() + MAX_MS};

	pcre2_set_match_limit(limits, MAX_STEPS);
	pcre2_set_heap_limit(limits, MAX_HEAP_KIB);
	pcre2_set_callout(limits, watch_the_clock, &budget);
	int groups = pcre2_match(code, (PCRE2_SPTR)text, strlen(text), 0, 0, data, limits);
	const PCRE2_SIZE *ends = pcre2_get_ovector_pointer(data);
	if (groups > 0 && picked) {
		/* With alternatives, the first group that took part. */
		int group = groups > 1;

		while (ends[2 * group] == PCRE2_UNSET)
			group++;
		ends += 2 * group;
		*picked = xstrndup(text + ends[0], ends[1] > ends[0] ? ends[1] - ends[0] : 0);
	}
	pcre2_match_context_free(limits);
	pcre2_match_data_free(data);
	return groups;
}

int pattern_pick(const char *pattern, const char *text, char **picked, struct error *err)
{
	int cause;
	PCRE2_SIZE offset;
	AUTO_FREE char *valid = text_from_bytes(text, strlen(text));
	pcre2_code *code =
		pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
			      PCRE2_UTF | PCRE2_UCP | PCRE2_NEVER_BACKSLASH_C | PCRE2_AUTO_CALLOUT,
			      &cause, &offset, NULL);

	if (picked)
		*picked = NULL;
	if (!code)
		return explain(pattern, cause, "E003", err);
	int groups = match(code, valid, picked);
	pcre2_code_free(code);
	if (groups == PCRE2_ERROR_NOMATCH)
		return 0;
	return groups < 0 ? explain(pattern, groups, "E007", err) : 1;
}
