/* Finding out by trials whose fault a failure is. */
#pragma once

#include "triage/mend/bench.h"

enum suspicion {
	SUSPECT_ANYTHING,
	SUSPECT_SCRIPT, /* only mends are tried */
	SUSPECT_RACE,   /* only late answers are */
};

/*
 * {trials, mends?, race?, verdict?, reruns, trouble?}. `verdict` is what the trials have shown,
 * `reruns` says that the test may be run yet again, and `trouble` is why they were cut short.
 */
cJSON *diagnosis_make(struct bench *bench, enum suspicion suspicion);
/* Gives the result its `diagnosis`, and revises its suggestion. Takes the diagnosis. */
void diagnosis_attach(cJSON *result, cJSON *diagnosis);
