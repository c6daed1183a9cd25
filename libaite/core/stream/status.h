/* How a test, a step or a command ended, and why it failed. Each is a bit, so that | makes a set.
 */
#pragma once

#include "core/base/base.h"

enum status {
	STATUS_PASSED = 1 << 0,
	STATUS_FLAKY = 1 << 1,
	STATUS_FAILED = 1 << 2,
	STATUS_ERROR = 1 << 3,
	STATUS_SKIPPED = 1 << 4,
};

enum reason {
	REASON_NONE = 0, /* the script is wrong, and the failure has a `code` */
	REASON_NOT_FOUND = 1 << 0,
	REASON_AMBIGUOUS = 1 << 1,
	REASON_DRIFTED = 1 << 2,
	REASON_COVERED = 1 << 3,
	REASON_DISABLED = 1 << 4,
	REASON_NO_EFFECT = 1 << 5,
	REASON_MISMATCH = 1 << 6,
	REASON_DIALOG = 1 << 7,
	REASON_NAVIGATION = 1 << 8,
	REASON_TIMEOUT = 1 << 9,
	REASON_SESSION = 1 << 10,
	REASON_CRASHED = 1 << 11,
};

/* Whether the record's `status` is in the set. One that is missing or unknown is in none. */
bool status_is(const cJSON *record, unsigned wanted);
void status_set(cJSON *record, enum status status);
const char *status_word(enum status status);

/* The same for a failure's `reason`. */
bool reason_is(const cJSON *failure, unsigned wanted);
void reason_set(cJSON *failure, enum reason reason);
const char *reason_word(enum reason reason);
