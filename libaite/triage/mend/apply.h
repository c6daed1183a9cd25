/* Making a mend (see drafts.h): in a test record for a trial, or in the script. */
#pragma once

#include "core/base/base.h"

/* The command of the test that the mend replaces or precedes; NULL if it is no longer written so.
 */
cJSON *mend_place(const cJSON *test, const cJSON *result, const cJSON *mend);
/*
 * The test with the mend. Its new actions are held to the lock's effects, and a changed check has
 * its action withheld.
 */
cJSON *mend_try_on(const cJSON *test, const cJSON *result, const cJSON *mend, struct error *err);

/* Both fail, and change nothing, if the line has been edited since. */
int mend_apply(const cJSON *mend, struct error *err);
int mend_undo(const cJSON *mend, struct error *err);
