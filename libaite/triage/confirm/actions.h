/* What follows from a verdict. Each runs aite's other programs, and tells of it in the verdict. */
#pragma once

#include "triage/confirm/decide.h"

/* Pipes the result, with its verdict, into the filer that is set up. */
int action_file_issue(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		      struct error *err);
/* Runs the whole test three more times, each after the reset command and in a new browser.
 * Returns how many passed, or -1. */
int action_rerun(const struct hearing *hearing, const cJSON *result, cJSON *verdict,
		 struct error *err);
/* What aite-diagnose makes of the result (see mend/diagnosis.h). `suspect` is its option's word. */
cJSON *action_diagnose(const struct hearing *hearing, const cJSON *result, const char *suspect,
		       struct error *err);
/* Runs the test once, as an ordinary run, and returns its result. */
cJSON *action_run_amended(const struct hearing *hearing, const cJSON *result, struct error *err);
