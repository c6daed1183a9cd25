/* The ledger: one `model-call` record for each call, kept across runs. The caps read it. */
#pragma once

#include "core/settings/settings.h"

struct usage {
	int calls;
	int64_t input_tokens;
	int64_t output_tokens;
	double cost;    /* in dollars, of the calls whose cost is known */
	bool unpriced;  /* some call's cost is not known */
	bool estimated; /* some call's tokens were counted from its length */
};

void usage_add(struct usage *total, const struct usage *more);
int64_t usage_tokens(const struct usage *usage);
/* {calls, input_tokens, output_tokens, cost?, unpriced?, estimated?} */
cJSON *usage_to_json(const struct usage *usage);
/* "3 model calls, 5210 tokens, $0.0121" */
char *usage_describe(const struct usage *usage);

/* Every record, oldest first. A ledger that does not exist yet is empty. */
cJSON *ledger_read(const struct settings *settings, struct error *err);
/* Fails unless a record could be appended, so that no call goes unrecorded. */
int ledger_check_writable(const struct settings *settings, struct error *err);
/* `about` holds the record's run, purpose and model. */
int ledger_append(const struct settings *settings, const cJSON *about, const struct usage *usage,
		  struct error *err);

struct usage ledger_run_total(const cJSON *ledger, const char *run);
struct usage ledger_month_total(const cJSON *ledger);
/* A sentence if the run took far more than recent runs of its purpose, else NULL. */
char *ledger_dear_warning(const cJSON *ledger, const char *run, const char *purpose);
