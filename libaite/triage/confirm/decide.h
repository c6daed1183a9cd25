/* Giving a verdict on a failure, and doing what follows from it. */
#pragma once

#include "core/settings/settings.h"
#include "triage/report/report.h"

/* A finished run whose failures are being judged. */
struct hearing {
	const struct settings *settings;
	struct report report;
	const char *results;
	bool is_on_page; /* the verdicts come from its buttons */
};

int hearing_open(struct hearing *hearing, const struct settings *settings, struct error *err);
void hearing_release(struct hearing *hearing);

/* The failed or flaky result with that id, name or file. With NULL, the only one there is. */
cJSON *hearing_find(const struct hearing *hearing, const char *test, struct error *err);

/*
 * Stores the verdict, acts on it and returns it, with its `outcome` in words, and with `exit` when
 * the action failed. A verdict that has been carried out is not carried out again, even by two
 * callers at once.
 */
cJSON *hearing_decide(const struct hearing *hearing, const cJSON *result, const char *word,
		      struct error *err);
