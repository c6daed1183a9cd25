/* Making a mend that a person has approved, and taking it back. Both return the verdict. */
#pragma once

#include "triage/confirm/decide.h"

/* Makes the mend on offer whose new command is `now`, and runs the test again. */
cJSON *hearing_approve(const struct hearing *hearing, const cJSON *result, const char *now,
		       struct error *err);
/* Puts the script and its lock back as they were before the last approval, if that made `now`. */
cJSON *hearing_undo(const struct hearing *hearing, const cJSON *result, const char *now,
		    struct error *err);
