/* Telling, in a person's verdict, what has come of it. */
#pragma once

#include "triage/confirm/decide.h"

/* Adds a sentence. */
void add_outcome(cJSON *verdict, const char *format, ...) PRINTF_LIKE(2, 3);
void note_trouble(cJSON *verdict, const struct error *trouble);
/* For a `script` verdict: finds and tries mends, and writes a request for `aite repair`. */
int offer_mends(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		struct error *err);
/* Stores the verdict beside the run, and in its records. */
int outcome_keep(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		 struct error *err);
