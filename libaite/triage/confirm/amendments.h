/* Changes to a failed command that a person may approve. None needs a model. */
#pragma once

#include "core/base/base.h"

/*
 * [{about, file, line, was, now, check?}]: `was` and `now` are the command's text, and `check`
 * says that it would change what the test proves.
 */
cJSON *amendments_for(const cJSON *result);
/* Fails, and changes nothing, if the line is no longer as the run found it. */
int amendment_apply(const cJSON *amendment, struct error *err);
