#include "core/stream/status.h"

#include <strings.h>

/* In the order of their bits. */
static const char *const statuses[] = {"passed", "flaky", "failed", "error", "skipped", NULL};
static const char *const reasons[] = {"not-found", "ambiguous", "drifted", "covered",    "disabled",
				      "no-effect", "mismatch",  "dialog",  "navigation", "timeout",
				      "session",   "crashed",   NULL};

static unsigned bit_of(const char *const *words, const char *word)
{
	for (unsigned i = 0; words[i]; i++) {
		if (text_equals(words[i], word))
			return 1U << i;
	}
	return 0;
}

bool status_is(const cJSON *record, unsigned wanted)
{
	return bit_of(statuses, json_string(record, "status")) & wanted;
}

const char *status_word(enum status status)
{
	return statuses[ffs((int)status) - 1];
}

void status_set(cJSON *record, enum status status)
{
	json_set_string(record, "status", status_word(status));
}

bool reason_is(const cJSON *failure, unsigned wanted)
{
	return bit_of(reasons, json_string(failure, "reason")) & wanted;
}

const char *reason_word(enum reason reason)
{
	return reason ? reasons[ffs((int)reason) - 1] : NULL;
}

void reason_set(cJSON *failure, enum reason reason)
{
	json_set_string(failure, "reason", reason_word(reason));
}
